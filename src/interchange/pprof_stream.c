#include "interchange/pprof_stream.h"

#include "base/buffer.h"
#include <errno.h>

#define GZIP_WINDOW_BITS (16 + MAX_WBITS)
#define MEMORY_LEVEL 8

static void compress_bytes(struct tgpi_pprof_stream *stream, Bytef *bytes, size_t size, int flush)
{
	z_stream *deflater = &stream->deflater;
	Bytef output[16384];

	deflater->next_in = bytes;
	deflater->avail_in = (uInt)size;
	do {
		deflater->next_out = output;
		deflater->avail_out = sizeof(output);
		deflate(deflater, flush);
		fwrite(output, 1, sizeof(output) - deflater->avail_out, stream->out);
	} while (!deflater->avail_out);
}

void tgpi_pprof_open(struct tgpi_pprof_stream *stream, FILE *out)
{
	*stream = (struct tgpi_pprof_stream){ .out = out };
	stream->has_failed =
		deflateInit2(&stream->deflater, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
			     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK;
	tgpi_pprof_string(stream, "");
}

void tgpi_pprof_add(struct tgpi_pprof_stream *stream, const Pprof__Profile *piece)
{
	TGPI_BUFFER(buffer, 4096);
	uint8_t *bytes =
		(uint8_t *)tgpi_buffer_reserve(&buffer, pprof__profile__get_packed_size(piece));

	stream->has_failed |= !bytes;
	if (!stream->has_failed)
		compress_bytes(stream, bytes, pprof__profile__pack(piece, bytes), Z_NO_FLUSH);
}

int64_t tgpi_pprof_string(struct tgpi_pprof_stream *stream, const char *text)
{
	TGPI_BUFFER(escaped, 1024);
	Pprof__Profile piece = PPROF__PROFILE__INIT;
	uint32_t next = stream->strings.count, index = tgpi_number_of(&stream->strings, text);

	if (index < next)
		return index;
	tgpi_buffer_add_escaped(&escaped, text);
	tgpi_buffer_add(&escaped, "", 1);
	stream->has_failed |= index == TGPI_NO_INDEX || escaped.failed;
	piece.n_strings = 1;
	piece.strings = &escaped.bytes;
	if (!stream->has_failed)
		tgpi_pprof_add(stream, &piece);
	return index;
}

int tgpi_pprof_close(struct tgpi_pprof_stream *stream)
{
	if (!stream->has_failed)
		compress_bytes(stream, NULL, 0, Z_FINISH);
	deflateEnd(&stream->deflater);
	tgpi_numbering_free(&stream->strings);
	return stream->has_failed ? -ENOMEM : 0;
}

#include "viewer/blocks.h"

#include "base/memory_stream.h"
#include <errno.h>
#include <nettle/base64.h>
#include <stdbool.h>
#include <zlib.h>

/* A multiple of 3, so that only the last piece is padded. */
#define PIECE_SIZE 3072

/* Past this, a thorough search would take seconds. */
#define LARGE_SIZE ((size_t)4 << 20)

struct block {
	const char *folder;
	char name[TGPI_BLOCK_NAME_SIZE];
	unsigned char *bytes;
	unsigned long size;
};

static int deflate_into(struct block *block, const char *bytes, size_t size)
{
	int level = size > LARGE_SIZE ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION;
	unsigned long room = compressBound(size);

	block->bytes = malloc(room);
	if (!block->bytes ||
	    compress2(block->bytes, &room, (const void *)bytes, size, level) != Z_OK)
		return -ENOMEM;
	block->size = room;
	return 0;
}

/* Free the block's bytes in either case. */
static int fill(struct block *block, tgpi_block_printer *print, const void *subject)
{
	char *bytes = NULL;
	size_t size = 0;
	FILE *memory = tgpi_memory_stream(&bytes, &size);

	if (!memory)
		return -ENOMEM;

	int rc = print(memory, subject);
	bool has_failed = ferror(memory);

	if (fclose(memory) != 0 || has_failed || !bytes)
		rc = -ENOMEM;
	if (rc == 0)
		rc = deflate_into(block, bytes, size);
	free(bytes);
	return rc;
}

static const struct block *find_same(const struct tgpi_blocks *blocks, const struct block *block)
{
	const struct block *written = blocks->written.items;

	for (uint32_t i = 0; i < blocks->written.count; i++)
		if (written[i].size == block->size &&
		    memcmp(written[i].bytes, block->bytes, block->size) == 0)
			return &written[i];
	return NULL;
}

static void write_base64(FILE *out, const struct block *block)
{
	char text[BASE64_ENCODE_RAW_LENGTH(PIECE_SIZE)];

	for (size_t done = 0; done < block->size; done += PIECE_SIZE) {
		size_t size = block->size - done < PIECE_SIZE ? block->size - done : PIECE_SIZE;

		base64_encode_raw(text, size, block->bytes + done);
		fwrite(text, 1, BASE64_ENCODE_RAW_LENGTH(size), out);
	}
}

static void write_block(FILE *out, const struct block *block, const struct block *same)
{
	fprintf(out, "<script type=\"application/octet-stream\" data-name=\"%s/%s\"", block->folder,
		block->name);
	if (same)
		fprintf(out, " data-same-as=\"%s/%s\"", same->folder, same->name);
	fputc('>', out);
	if (!same)
		write_base64(out, block);
	fputs("</script>\n", out);
}

int tgpi_blocks_add(struct tgpi_blocks *blocks, const char *folder, const char *name,
		    tgpi_block_printer *print, const void *subject)
{
	struct block block = { .folder = folder };
	int rc = fill(&block, print, subject);

	snprintf(block.name, sizeof(block.name), "%s", name);
	if (rc == 0) {
		const struct block *same = find_same(blocks, &block);

		write_block(blocks->out, &block, same);
		if (!same && tgpi_array_add(&blocks->written, &block, sizeof(block)))
			return 0;
	}
	free(block.bytes);
	return rc;
}

void tgpi_blocks_free(struct tgpi_blocks *blocks)
{
	for (uint32_t i = 0; i < blocks->written.count; i++)
		free(((struct block *)blocks->written.items)[i].bytes);
	free(blocks->written.items);
}

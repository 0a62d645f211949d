#include "framing.h"

static void add(FILE *out, uint32_t *crc, struct bytes bytes)
{
	fwrite(bytes.start, 1, bytes.size, out);
	for (size_t i = 0; i < bytes.size; i++) {
		*crc ^= (uint8_t)bytes.start[i];
		for (int bit = 0; bit < 8; bit++)
			*crc = *crc & 1 ? 0xedb88320 ^ *crc >> 1 : *crc >> 1;
	}
}

static void add_integer(FILE *out, uint32_t *crc, uint64_t number, size_t size)
{
	for (; size--; number >>= 8)
		add(out, crc, (struct bytes){ &(char){ (char)number }, 1 });
}

static void add_block(FILE *out, struct bytes sections)
{
	uint32_t crc = UINT32_MAX;

	add(out, &crc, sections);
	add_integer(out, &crc, ~crc, 4);
}

void write_framed(FILE *out, uint32_t version, struct bytes common, struct bytes process)
{
	uint64_t first = 28 + 3 * 8, second = first + common.size + 4;
	uint64_t end = second + process.size + 4;
	uint32_t crc = UINT32_MAX;

	add(out, &crc, (struct bytes)BYTES("\x89TGPROF\n"));
	add_integer(out, &crc, version, 4);
	add_integer(out, &crc, 1, 4);
	add_integer(out, &crc, end + 8, 8);
	add_integer(out, &crc, ~crc, 4);
	add_integer(out, &crc, first, 8);
	add_integer(out, &crc, second, 8);
	add_integer(out, &crc, end, 8);
	add_block(out, common);
	add_block(out, process);
	fputs("\x89TGPEND\n", out);
}

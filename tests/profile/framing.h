/* A second writer of the frame of tagperf-profile(5), which shares no code with the library's. */
#ifndef TESTS_FRAMING_H
#define TESTS_FRAMING_H

#include <stdint.h>
#include <stdio.h>

struct bytes {
	const char *start;
	size_t size;
};

#define BYTES(literal) \
	{ \
		literal, sizeof(literal) - 1 \
	}

/* Write a file with one process. */
void write_framed(FILE *out, uint32_t version, struct bytes common, struct bytes process);

#endif

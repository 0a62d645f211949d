/* Copying short text with no call, where both sides have room to spare. */
#ifndef TGPI_FORMAT_STEPS_H
#define TGPI_FORMAT_STEPS_H

#include <string.h>

/* It reads and writes up to a @step more than @length. Return: the end of the copy. */
__attribute__((always_inline)) static inline char *tgpi_copy_in_steps(char *at, const char *bytes,
								      size_t length, size_t step)
{
	memcpy(at, bytes, step);
	for (size_t done = step; done < length; done += step) {
		memcpy(at + done, bytes + done, step);
		/* Or the compiler turns the loop back into a call or a "rep movs". */
		__asm__("" : "+r"(done));
	}
	return at + length;
}

#endif

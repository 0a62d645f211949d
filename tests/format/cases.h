/* Formats and values that are made from any bytes, and lean towards the edges. */
#ifndef TESTS_FORMAT_CASES_H
#define TESTS_FORMAT_CASES_H

#include <stddef.h>
#include <stdint.h>

/* No case uses more than this. Bytes that are missing count as zeros. */
#define CASE_SIZE 192

/* Return: as compare(). */
const char *compare_case(const uint8_t *bytes, size_t size);

#endif

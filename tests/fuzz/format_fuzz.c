/*
 * A libFuzzer target for the formatter. Its input is used twice: as the choices that make a format
 * and its values, to compare with snprintf(), and as the text of a format, to parse.
 */
#include "../format/cases.h"
#include "format/format.h"
#include "fuzz.h"
#include <printf.h>
#include <stdio.h>
#include <stdlib.h>

static const char *compare_argument_count(const char *text)
{
	const struct tgpi_format *format = tgpi_format_parse(text);
	size_t count = 0;

	if (!format)
		return NULL;
	for (size_t i = 0; i < format->capture_count; i++)
		count += format->captures[i] != TGPI_CAPTURE_ERRNO;
	return count == parse_printf_format(text, 0, NULL) ? NULL : "glibc takes other arguments";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	const char *difference = compare_case(data, size);

	if (!difference)
		difference = compare_argument_count(text);
	if (difference) {
		fprintf(stderr, "%s\n", difference);
		abort();
	}
	free(text);
	return 0;
}

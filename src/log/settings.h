/* The last field of an option: "filecount=3,filesize=1m". */
#ifndef TGPI_LOG_SETTINGS_H
#define TGPI_LOG_SETTINGS_H

#include "log/buffer.h"
#include "log/span.h"

#define TGPI_MAX_FILE_COUNT 1000

struct tgpi_settings {
	bool fold_multilines;
	bool file_count_given;
	unsigned int file_count;
	uint64_t file_size;
};

/* Parse @list for the stream or file called @name. Return: 0 or -EINVAL. */
int tgpi_settings_parse(struct tgpi_span list, struct tgpi_span name, bool is_file,
			struct tgpi_settings *out, struct tgpi_buffer *reason);

/* Take the digits off the start of @text. Return: false if there are none, or too many. */
bool tgpi_take_number(struct tgpi_span *text, unsigned int base, uint64_t *out);

#endif

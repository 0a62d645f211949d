/* The last field of an option: "filecount=3,filesize=1m". */
#ifndef TGPI_LOG_OUTPUTS_SETTINGS_H
#define TGPI_LOG_OUTPUTS_SETTINGS_H

#include "log/outputs/target.h"

#define TGPI_MAX_FILE_COUNT 1000

struct tgpi_settings {
	bool fold_multilines;
	bool file_count_given;
	unsigned int file_count;
	uint64_t file_size;
};

/* Parsing changes nothing, and @out points to nothing in @list. Return: 0 or -EINVAL. */
int tgpi_settings_parse(struct tgpi_span list, const struct tgpi_target *target,
			struct tgpi_settings *out, struct tgpi_buffer *reason);

/* Add a list that parses back to @settings: the JVM's keys, then others that are not at their
 * defaults. */
void tgpi_settings_spell(const struct tgpi_settings *settings, const struct tgpi_target *target,
			 struct tgpi_buffer *buffer);

/* Take the digits off the start of @text. Return: false if there are none, or too many. */
bool tgpi_take_number(struct tgpi_span *text, unsigned int base, uint64_t *out);

#endif

/* The last field of an option: "filecount=3,filesize=1m". */
#ifndef TGPI_LOG_OUTPUTS_SETTINGS_H
#define TGPI_LOG_OUTPUTS_SETTINGS_H

#include "log/outputs/target.h"
#include <tagperf/log_config.h>

#define TGPI_MAX_FILE_COUNT 1000
#define TGPI_MAX_BUFFER_SIZE (64 << 20)
#define TGPI_MAX_SOCKET_PATH 107

enum tgpi_line_format {
	TGPI_FORMAT_TEXT,
	TGPI_FORMAT_JSON,
};

enum tgpi_color {
	TGPI_COLOR_AUTO,
	TGPI_COLOR_ALWAYS,
	TGPI_COLOR_NEVER,
};

struct tgpi_settings {
	bool fold_multilines;
	bool append;
	bool make_directories;
	bool file_count_given;
	bool async_given; /* otherwise -Xlog:async decides */
	enum tgp_async_mode async_mode;
	enum tgpi_line_format format;
	enum tgpi_color color;
	unsigned int facility; /* 1 for "user", as in RFC 5424 */
	unsigned int file_count;
	uint64_t file_size;
	uint64_t buffer_size;
	char socket[TGPI_MAX_SOCKET_PATH + 1]; /* empty for the daemon's usual one */
};

struct tgpi_settings tgpi_settings_default(void);

static inline bool tgpi_settings_name_a_path(const struct tgpi_settings *settings)
{
	return settings->socket[0] != '\0';
}

/* Parsing changes nothing, and @out points to nothing in @list. Return: 0 or -EINVAL. */
int tgpi_settings_parse(struct tgpi_span list, const struct tgpi_target *target,
			struct tgpi_settings *out, struct tgpi_buffer *reason);

/* The same, but the keys that @list lacks keep their values in @out. */
int tgpi_settings_merge(struct tgpi_span list, const struct tgpi_target *target,
			struct tgpi_settings *out, struct tgpi_buffer *reason);

/* Add a list that parses back to @settings: the JVM's keys, then others that are not at their
 * defaults. */
void tgpi_settings_spell(const struct tgpi_settings *settings, const struct tgpi_target *target,
			 struct tgpi_buffer *buffer);

/* Digits, decimal or hex, and perhaps k, m, g or t. Return: false if @text is not that. */
bool tgpi_parse_size(struct tgpi_span text, uint64_t *out);

/* Take the digits off the start of @text. Return: false if there are none, or too many. */
bool tgpi_take_number(struct tgpi_span *text, unsigned int base, uint64_t *out);

#endif

/* A whole -Xlog option, told apart by kind. Parsing changes nothing. */
#ifndef TGPI_LOG_CONFIG_COMMAND_H
#define TGPI_LOG_CONFIG_COMMAND_H

#include "log/config/request.h"
#include <tagperf/log_config.h>

enum tgpi_command_kind {
	TGPI_COMMAND_OUTPUT,
	TGPI_COMMAND_DISABLE,
	TGPI_COMMAND_ASYNC,
	TGPI_COMMAND_HELP,
	TGPI_COMMAND_FILE,
};

struct tgpi_command {
	enum tgpi_command_kind kind;
	struct tgpi_fields fields;
	bool is_loggc;
	enum tgp_async_mode async_mode;
	const char *path;
};

static inline bool tgpi_is_log_option(const char *word)
{
	return strncmp(word, "-Xlog", strlen("-Xlog")) == 0;
}

static inline const char *tgpi_async_option(enum tgp_async_mode mode)
{
	return mode == TGP_ASYNC_STALL ? "-Xlog:async:stall" : "-Xlog:async:drop";
}

/* @text is what follows "-Xlog:". @out points into it. Return: 0 or -EINVAL. */
int tgpi_command_parse_text(const char *text, struct tgpi_command *out, struct tgpi_buffer *reason);
int tgpi_command_parse(const char *option, struct tgpi_command *out, struct tgpi_buffer *reason);

/* The same for one of several options that apply together, which excludes help and files. */
int tgpi_command_parse_member(const char *option, struct tgpi_command *out,
			      struct tgpi_buffer *reason);

/* Parse the fields too, as far as that needs no configuration. Return: 0 or -EINVAL. */
int tgpi_command_check(const struct tgpi_command *command, struct tgpi_buffer *reason);

#endif

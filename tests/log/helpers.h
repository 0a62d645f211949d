/* What the tests of logging share. */
#ifndef TESTS_LOG_HELPERS_H
#define TESTS_LOG_HELPERS_H

#include "../support/own_counters.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define configure(text) ck_assert_int_eq(tgp_log_configure(text), 0)
#define assert_file(path, text) ck_assert_str_eq(read_file(path), text)
#define assert_no_file(path) ck_assert_int_eq(access(path, F_OK), -1)

/* Return: what tgp_init() makes of the one @option. */
static inline int init_with(const char *option, unsigned int flags)
{
	char *argv[] = { format_text("program"), format_text("%s", option), NULL };
	int argc = 2;

	return tgp_init(&argc, argv, flags);
}

static inline struct tgp_tagset *tagset(const char *tags)
{
	struct tgp_tagset *set = NULL;

	ck_assert_int_eq(tgp_tagset_register(tags, NULL, &set), 0);
	return set;
}

static inline char *repeated(const char *part, size_t count)
{
	size_t length = strlen(part);
	char *text = format_text("%*s", (int)(length * count), "");

	for (size_t i = 0; i < length * count; i++)
		text[i] = part[i % length];
	return text;
}

static inline uint64_t lost_lines(void)
{
	return loss_now("dropped_log_lines");
}

#endif

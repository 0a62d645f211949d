/* Steps that the tests of several folders take. */
#ifndef TESTS_SHORTHANDS_H
#define TESTS_SHORTHANDS_H

#include "harness.h"
#include <tagperf/options.h>

static inline struct outcome succeeded(struct outcome outcome)
{
	ck_assert_msg(outcome.status == 0, "status %d: %.1000s", outcome.status, outcome.err);
	return outcome;
}

static inline char *output_of(struct outcome outcome)
{
	return succeeded(outcome).out;
}

static inline void assert_prints(struct outcome outcome, const char *out)
{
	ck_assert_str_eq(outcome.err, "");
	ck_assert_str_eq(outcome.out, out);
	ck_assert_int_eq(outcome.status, 0);
}

static inline void assert_fails(struct outcome outcome, int status, const char *message)
{
	ck_assert_int_eq(outcome.status, status);
	ck_assert_str_eq(outcome.out, "");
	assert_contains(outcome.err, message);
}

static inline char *pid_of(struct child child)
{
	return format_text("%d", (int)child.pid);
}

static inline void apply(const char *option)
{
	ck_assert_int_eq(tgp_options_apply(&option, 1, NULL, 0, NULL), 0);
}

#endif

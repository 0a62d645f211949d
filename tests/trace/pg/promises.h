/* What holds for a -pg program, whichever compiler and machine it is for. */
#ifndef TESTS_PG_PROMISES_H
#define TESTS_PG_PROMISES_H

#include "../../support/harness.h"

#include <jansson.h>

struct toolchain {
	const char *cc;
	const char *cxx;
	const char *flags;
	const char *launcher;  /* runs a program, with the variables that follow @setter */
	const char *setter;    /* the launcher's option for a variable */
	const char *libraries; /* the folder of libtagperf and its hooks */
};

/* Run a shell command that must succeed. Return: its stdout. */
char *must_run(const char *command);

/* Build programs/@source as ./program, for the calls that follow. */
void build_program(const struct toolchain *toolchain, const char *source);

/* Run a case of it under the hooks, into ./regions. Return: what tagperf report makes of that. */
json_t *trace(const char *name);

/* Return: @key of @function in @report, or 0 if it was never called. */
json_int_t figure(json_t *report, const char *function, const char *key);

void check_registers(const struct toolchain *toolchain);
void check_control_flow(const struct toolchain *toolchain);
void check_exceptions(const struct toolchain *toolchain);

/* End the test program as skipped. */
_Noreturn void skip_all(const char *reason);

#endif

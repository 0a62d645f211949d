/* The programs of bench/programs, and what /proc says. Any failure ends the run. */
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

struct process {
	const char *path;
	pid_t pid;
	int input;
	FILE *output;
};

/* @argument may be NULL. */
struct process process_start(const char *path, const char *argument);
struct process process_start_argv(const char *const *argv);

/* Start programs/published, and wait until its counters are there. */
struct process process_start_published(size_t counter_count);

/* Wait for the next line of output, which must contain @text. */
void process_expect(const struct process *process, const char *text);

/* Close its input and wait for it to succeed. The caller then closes its output. */
void process_wait(const struct process *process);

/* The same, and close its output. */
void process_finish(const struct process *process);

/* Return: what follows "@key:" in the file @path, or NULL. It lasts until the next call. */
const char *proc_field(const char *path, const char *key);

#endif

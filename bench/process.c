#include "process.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct process process_start_argv(const char *const *argv)
{
	const char *path = argv[0];
	struct process process = { .path = path };
	posix_spawn_file_actions_t actions;
	int input[2], output[2];

	if (pipe2(input, O_CLOEXEC) < 0 || pipe2(output, O_CLOEXEC) < 0)
		err(EXIT_FAILURE, "pipe");
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
	errno = posix_spawn(&process.pid, path, &actions, NULL, (char *const *)argv, environ);
	if (errno)
		err(EXIT_FAILURE, "%s", path);
	posix_spawn_file_actions_destroy(&actions);
	close(input[0]);
	close(output[1]);
	process.input = input[1];
	process.output = fdopen(output[0], "r");
	if (!process.output)
		err(EXIT_FAILURE, "%s", path);
	return process;
}

struct process process_start(const char *path, const char *argument)
{
	return process_start_argv((const char *[]){ path, argument, NULL });
}

struct process process_start_published(size_t counter_count)
{
	char count[24];

	snprintf(count, sizeof(count), "%zu", counter_count);

	struct process process = process_start(PROGRAMS_DIR "/published", count);

	process_expect(&process, "ready");
	return process;
}

void process_expect(const struct process *process, const char *text)
{
	char line[256];

	if (!fgets(line, sizeof(line), process->output) || !strstr(line, text))
		errx(EXIT_FAILURE, "%s did not print \"%s\"", process->path, text);
}

void process_wait(const struct process *process)
{
	int status;

	close(process->input);
	if (waitpid(process->pid, &status, 0) < 0 || status != 0)
		errx(EXIT_FAILURE, "%s failed", process->path);
}

void process_finish(const struct process *process)
{
	process_wait(process);
	fclose(process->output);
}

const char *proc_field(const char *path, const char *key)
{
	static char line[256];
	const char *value = NULL;
	FILE *file = fopen(path, "re");

	if (!file)
		err(EXIT_FAILURE, "%s", path);
	while (!value && fgets(line, sizeof(line), file)) {
		line[strcspn(line, "\n")] = '\0';
		if (strncmp(line, key, strlen(key)) == 0) {
			value = line + strlen(key);
			value += strspn(value, ": \t");
		}
	}
	fclose(file);
	return value;
}

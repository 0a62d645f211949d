#include "base/buffer.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/command.h"
#include "tools/tagperf/one_step.h"
#include "tools/tagperf/record/program.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct command *const commands[] = {
	&record_command,   &replay_command, &report_command, &tree_command,   &phases_command,
	&inlining_command, &diff_command,   &check_command,  &export_command, &serve_command,
};

static void print_help(void)
{
	puts("Usage: tagperf COMMAND [ARGUMENT...]\n"
	     "   or: tagperf [-t TIME] [-F NAME] [-N NAME] [-D N] [--srcline] [--timeline SIZE]\n"
	     "               [--] PROGRAM [ARGUMENT...]    to record and replay in one step\n"
	     "   or: tagperf --help | --version\n"
	     "\n"
	     "Commands:");
	for (size_t i = 0; i < TGPI_LENGTH(commands); i++)
		printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
	puts("\nSee 'tagperf COMMAND --help' and tagperf(1).");
}

static int run_command(const struct command *command, int argc, char **argv)
{
	static char full_name[32];

	/* Messages, getopt's too, then name the command and point to its own help. */
	snprintf(full_name, sizeof(full_name), "tagperf %s", command->name);
	argv[0] = program_invocation_short_name = full_name;
	return command->run(argc, argv);
}

/* A word that names no program was most likely meant as a command. */
static int run_program(int argc, char **argv)
{
	char *path = *argv[1] == '-' ? NULL : program_find(argv[1]);

	if (path || *argv[1] == '-') {
		free(path);
		return record_and_replay(argc, argv);
	}

	TGPI_BUFFER(problem, 256);

	tgpi_buffer_add_text(&problem, "the first argument must be a command (");
	for (size_t i = 0; i < TGPI_LENGTH(commands); i++)
		tgpi_buffer_printf(&problem, "%s%s", i ? ", " : "", commands[i]->name);
	tgpi_buffer_printf(&problem, ") or a program in PATH");
	refuse_usage(problem.bytes, argv[1]);
}

static int run(int argc, char **argv)
{
	if (argc < 2)
		refuse_usage("name a command", NULL);
	for (size_t i = 0; i < TGPI_LENGTH(commands); i++)
		if (strcmp(argv[1], commands[i]->name) == 0)
			return run_command(commands[i], argc - 1, argv + 1);
	if (strcmp(argv[1], "--help") == 0)
		print_help();
	else if (strcmp(argv[1], "--version") == 0)
		puts("tagperf " PACKAGE_VERSION);
	else
		return run_program(argc, argv);
	return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	int status = run(argc, argv);

	if (status != EXIT_SUCCESS || (fflush(stdout) == 0 && !ferror(stdout)))
		return status;
	complain(NULL, "cannot write the output: %m");
	return EXIT_FAILURE;
}

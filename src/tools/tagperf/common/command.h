/* The commands of tagperf. Each has a file of its own, and a line in main.c. */
#ifndef TAGPERF_COMMON_COMMAND_H
#define TAGPERF_COMMON_COMMAND_H

struct command {
	const char *name;
	const char *summary;
	/* Its arguments start at argv[1], and it handles --help. Return: the exit status. */
	int (*run)(int argc, char **argv);
};

extern const struct command record_command;
extern const struct command replay_command;
extern const struct command report_command;
extern const struct command tree_command;
extern const struct command phases_command;
extern const struct command inlining_command;
extern const struct command diff_command;
extern const struct command check_command;
extern const struct command export_command;
extern const struct command serve_command;

#endif

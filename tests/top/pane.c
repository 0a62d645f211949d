#include "pane.h"

#include <stdlib.h>
#include <time.h>

#define PATIENCE_SECONDS 20

char *tmux_argv(const char *const *argv)
{
	struct outcome outcome = run_argv(argv);

	ck_assert_msg(outcome.status == 0, "tmux %s failed: %s", argv[4], outcome.err);
	return outcome.out;
}

void pane_open(int width, int height, const char *environment, const char *arguments)
{
	static struct child keeper;

	unsetenv("TMUX");
	unsetenv("NO_COLOR");
	setenv("COUNTERSTAT", build_path("counterstat"), 1);
	write_file("inner.sh", format_text("echo $$ >pid; exec env LC_ALL=C.UTF-8 %s "
					   "\"$COUNTERSTAT\" --top %s\n",
					   environment, arguments));
	write_file("outer.sh", "trap : INT; modes=$(stty -g); sh inner.sh; status=$?\n"
			       "[ \"$modes\" = \"$(stty -g)\" ] && modes=restored\n"
			       "echo \"status $status $modes\"; exec cat\n");
	/* The server leaves our process group. This ends it when our end of the pipe closes. */
	keeper = spawn("setsid", "sh", "-c",
		       format_text("tmux -u -S socket -f /dev/null new-session -d -x %d -y %d "
				   "sh outer.sh && pid=$(tmux -S socket display -p '#{pid}') && "
				   "echo started && read -r line; kill \"$pid\"",
				   width, height));
	ck_assert_pstr_eq(child_read_line(&keeper), "started");
}

char *pane_await(const char *pattern)
{
	time_t deadline = time(NULL) + PATIENCE_SECONDS;
	char *screen;

	do
		screen = tmux("capture-pane", "-p");
	while (!text_matches(screen, pattern) && time(NULL) < deadline);
	assert_matches(screen, pattern);
	return screen;
}

/* What stands in for this folder in a build without ncurses. */
#include "tools/common/usage.h"
#include "tools/counterstat/top/top.h"
#include <stdlib.h>

int show_top(const struct arguments *arguments)
{
	(void)arguments;
	complain(NULL, "--top is not in this build, which was configured without ncursesw");
	return EXIT_FAILURE;
}

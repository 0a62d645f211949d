#include "installed.h"

#include <stdlib.h>

struct outcome shell(const char *command)
{
	const char *root = build_path("tests/usage/installed");

	setenv("ROOT", root, 1);
	setenv("PKG_CONFIG_SYSROOT_DIR", root, 1);
	setenv("PKG_CONFIG_LIBDIR", format_text("%s%s", root, PKGCONFIG_DIR), 1);
	setenv("LD_LIBRARY_PATH", format_text("%s%s", root, LIB_DIR), 1);
	setenv("BIN", format_text("%s%s", root, BIN_DIR), 1);
	setenv("MAN", format_text("%s%s", root, MAN_DIR), 1);
	setenv("PROGRAMS", source_path("tests/usage/programs"), 1);
	setenv("LC_ALL", "C", 1);
	return run("sh", "-c", command);
}

char *output_of(const char *command)
{
	struct outcome outcome = shell(command);

	ck_assert_msg(outcome.status == 0 && !*outcome.err, "%s\ngave status %d and:\n%.3000s",
		      command, outcome.status, outcome.err);
	return outcome.out;
}

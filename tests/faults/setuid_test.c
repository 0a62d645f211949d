/* A private copy of a program that is setuid to nobody. A copy that is not shows what is at stake.
 */
#include "helpers.h"
#include <sys/socket.h>
#include <sys/un.h>

#define OWN_OUTPUT "secure=1\n[info] own\n"

/* Only root can enter the test's directory, so nobody else can reach the copy. */
static bool make_copies(void)
{
	if (!has_other_users())
		return false;
	shell("mkdir inner; cp '%s' inner/plain; cp inner/plain inner/setuid\n"
	      "chown %d inner inner/setuid; chmod 4755 inner/setuid",
	      build_path("tests/faults/programs/privileged"), NOBODY);
	ck_assert_int_eq(chdir("inner"), 0);
	return or_skip(count_occurrences(run("./setuid").out, "secure=1"),
		       "setuid has no effect here");
}

static const char *const options[] = {
	"-Xlog:gc",	    "-Xlog:gc:file=made:none:filecount=0",
	"-Xloggc:made",	    "-Xlog:@made",
	"-Xperf:save=made", "-Xperf:dir=made,keep",
};

START_TEST(options_in_the_variable_are_ignored)
{
	const char *variable = format_text("TAGPERF_OPTIONS=%s", options[_i]);

	if (!make_copies())
		return;

	struct outcome setuid = run("env", variable, "./setuid");

	ck_assert_str_eq(output_of(setuid), OWN_OUTPUT);
	ck_assert_str_eq(setuid.err, "");
	ck_assert_uint_eq(count_files("made"), 0);

	struct outcome plain = run("env", variable, "./plain");

	ck_assert(count_files("made") || *plain.err || count_occurrences(plain.out, "secret"));
}
END_TEST

START_TEST(options_in_argv_are_refused)
{
	if (!make_copies())
		return;

	struct outcome setuid = run("./setuid", options[_i]);

	ck_assert_int_eq(setuid.status, 1);
	ck_assert_str_eq(setuid.out, "secure=1\n");
	assert_contains(setuid.err,
			format_text("Cannot use '%s': a program that is setuid", options[_i]));
	ck_assert_uint_eq(count_files("made"), 0);
	ck_assert_str_eq(output_of(run("./setuid", "word", "--", options[_i])), OWN_OUTPUT);
}
END_TEST

START_TEST(recorders_socket_is_not_asked)
{
	struct sockaddr_un address = { AF_UNIX, "socket" };
	int listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);

	if (!make_copies())
		return;
	ck_assert_int_eq(bind(listener, (struct sockaddr *)&address, sizeof(address)), 0);
	ck_assert_int_eq(listen(listener, 1) + chmod("socket", 0777), 0);
	capture_streams();
	setenv("TAGPERF_FILTER_SOCKET", "socket", 1);

	struct child plain = spawn("./plain");

	ck_assert_int_eq(close(accept(listener, NULL, NULL)), 0);
	ck_assert_int_eq(child_finish(&plain), 0);
	fcntl(listener, F_SETFL, O_NONBLOCK);
	ck_assert_str_eq(output_of(run("./setuid")), OWN_OUTPUT);
	ck_assert_int_eq(accept(listener, NULL, NULL), -1);
}
END_TEST

static char *output_on_a_terminal(const char *variable, const char *program)
{
	int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
	char text[256];
	size_t length = 0;

	ck_assert_int_eq(unlockpt(terminal), 0);
	shell("unset NO_COLOR TERM; %s %s >%s", variable, program, ptsname(terminal));
	for (ssize_t more; (more = read(terminal, text + length, sizeof(text) - length)) > 0;)
		length += (size_t)more;
	close(terminal);
	return format_text("%.*s", (int)length, text);
}

START_TEST(colour_variables_are_ignored)
{
	const char *variable = _i ? "NO_COLOR=1" : "TERM=dumb";

	if (!make_copies())
		return;
	assert_contains(output_on_a_terminal(variable, "./plain"), "[info] own");
	assert_contains(output_on_a_terminal(variable, "./setuid"), "\033[");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, options_in_the_variable_are_ignored, 0, LENGTH(options));
	tcase_add_loop_test(tests, options_in_argv_are_refused, 0, LENGTH(options));
	tcase_add_test(tests, recorders_socket_is_not_asked);
	tcase_add_loop_test(tests, colour_variables_are_ignored, 0, 2);
}

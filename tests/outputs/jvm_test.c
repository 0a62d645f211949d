/* Lines and rotation beside those of a real JVM. */
#include "../log/helpers.h"
#include <fcntl.h>
#include <sys/stat.h>

#define DECORATORS "t,utc,u,tm,um,tn,un,hn,p,ti,l,tg"

static void run_jvm(const char *option, const char *second_option)
{
	configure("disable");
	ck_assert_int_eq(run("java", option, second_option, "-version").status, 0);
}

/* Take the next line, which was decorated with level and tags, and log it again. */
static void replay_line(char **rest)
{
	static const char *const levels[] = { "error", "warning", "info", "debug", "trace" };
	char *line = strsep(rest, "\n"), level[16], tags[128];
	int rank = 0;

	ck_assert_int_eq(sscanf(line, "[%15[a-z]%*[] ][%127[a-z0-9,]", level, tags), 2);
	while (strcmp(levels[rank], level) != 0)
		ck_assert_int_lt(++rank, LENGTH(levels));
	for (char *comma; (comma = strchr(tags, ','));)
		*comma = '+';
	tgp_tagset_log(tagset(tags), TGP_LEVEL_ERROR * (rank + 1), "%s",
		       strchr(strchr(line, ']') + 1, ']') + 2);
}

static void replay(const char *path)
{
	char *rest = read_file(path);

	ck_assert_uint_gt(count_occurrences(rest, "\n"), 10);
	while (*rest)
		replay_line(&rest);
}

/* The first line's columns, in which a number that varies in length is # and other digits are 9. */
static char *shape_of(const char *path)
{
	char *shape = read_file(path), *out = shape;
	int column = 0;

	for (const char *in = shape; *in != ' '; in++) {
		bool is_digit = *in >= '0' && *in <= '9';

		column += *in == '[';
		if (!is_digit || column == 8)
			*out++ = *in;
		else if (column <= 4 && (column != 3 || memchr(in - 3, '.', 3)))
			*out++ = '9';
		else if (out[-1] != '#')
			*out++ = '#';
	}
	*out = '\0';
	return shape;
}

START_TEST(every_decorator_has_the_jvms_shape)
{
	setenv("TZ", "IST-5:30", 1);
	run_jvm("-Xlog:gc*=debug:jvm:" DECORATORS, "-Xlog:gc*=debug:script:l,tg");
	configure("gc*=debug:ours:" DECORATORS);
	replay("script");
	ck_assert_str_eq(shape_of("ours"), shape_of("jvm"));
}
END_TEST

START_TEST(padding_is_the_jvms)
{
	run_jvm("-Xlog:gc*=debug:jvm:l,tg", "-Xint");
	configure("gc*=debug:ours:l,tg");
	replay("jvm");
	assert_contains(read_file("jvm"), " ]");
	assert_file("ours", read_file("jvm"));
}
END_TEST

static const struct {
	const char *options;
	const char *existing; /* from the oldest to the newest */
} rotations[] = {
	{ "filecount=3,filesize=300", "" },
	{ "filecount=11,filesize=1k", "f" },
	{ "filecount=101,filesize=2k", "f.000 f.002 f" },
	{ "filecount=3,filesize=0", "f.1 f.2 f.0 f" },
	{ "filecount=0,filesize=300", "f.0 f" },
};

static void prepare(const char *folder, const char *existing)
{
	char *rest = format_text("%s", existing);
	time_t modified = 1000;

	ck_assert_int_eq(mkdir(folder, 0777), 0);
	for (const char *name; (name = strsep(&rest, " ")) && *name; modified += 1000) {
		const struct timespec times[2] = { { .tv_sec = modified }, { .tv_sec = modified } };
		const char *path = format_text("%s/%s", folder, name);

		write_file(path, name);
		ck_assert_int_eq(utimensat(AT_FDCWD, path, times, 0), 0);
	}
}

START_TEST(rotation_leaves_the_jvms_files)
{
	prepare("jvm", rotations[_i].existing);
	prepare("ours", rotations[_i].existing);
	/* One thread logs all of these, so both of the JVM's outputs see them in the same order. */
	run_jvm(format_text("-Xlog:class+load:jvm/f:l,tg:%s", rotations[_i].options),
		"-Xlog:class+load:script:l,tg");
	configure(format_text("class+load:ours/f:l,tg:%s", rotations[_i].options));
	replay("script");

	struct outcome difference = run("diff", "-r", "jvm", "ours");

	ck_assert_msg(difference.status == 0, "%.1000s", difference.out);
}
END_TEST

void add_tests(TCase *tests)
{
	if (!getenv("TAGPERF_TEST_ALL")) {
		puts("Skipping the JVM: scripts/check --all runs it.");
		return;
	}
	tcase_add_test(tests, every_decorator_has_the_jvms_shape);
	tcase_add_test(tests, padding_is_the_jvms);
	tcase_add_loop_test(tests, rotation_leaves_the_jvms_files, 0, LENGTH(rotations));
}

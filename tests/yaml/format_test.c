/* What a file means, seen through counterstat --check-config. */
#include "../support/own_counters.h"
#include "../support/shorthands.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MIB (1 << 20)
#define OUTPUT(keys) "outputs: [{" keys "}]\n"

struct example {
	const char *yaml;
	const char *expected;
};

static struct outcome check_file(const char *path)
{
	return run(build_path("counterstat"), "--check-config", path);
}

static struct outcome check(const char *yaml)
{
	write_file("c.yaml", yaml);
	return check_file("c.yaml");
}

static void assert_refused(struct outcome outcome, const char *message)
{
	assert_contains(outcome.err, message);
	ck_assert_uint_eq(count_occurrences(outcome.err, "\n"), 1);
	ck_assert_str_eq(outcome.out, "");
	ck_assert_int_eq(outcome.status, 1);
}

static const struct example valid[] = {
	{ "", "" },
	{ "---\n", "" },
	{ "# only this\n\n", "" },
	{ "\xef\xbb\xbf", "" },
	{ "{}", "" },
	{ "version: 1\noutputs: []\nperf: {}\n", "" },
	{ "disable: false\nasync: No\nperf: {off: off}\n", "" },
	{ "\xef\xbb\xbf---\r\n\r\noutputs:\r\n- file: a\r\n...\r\n", "-Xlog:all:file=a\n" },
	{ "perf:\n  histogram: Load, js.call\n", "'-Xperf:histogram=\"Load, js.call\"'\n" },
	{ "perf: {timeline: 8M, shortest: 40MS, calldepth: 9, nodes: 500, journal: 64k}\n",
	  "-Xperf:timeline=8m\n-Xperf:shortest=40ms\n-Xperf:calldepth=9\n-Xperf:nodes=500\n"
	  "-Xperf:journal=64k\n" },
	{ "%YAML 1.1\n---\nasync: true\n", "-Xlog:async\n" },
	{ "outputs: [{}]\nasync: Stall\ndisable: True\nperf: {logdir: 'A,b', depth: 9, off: yes}\n",
	  "-Xperf:off\n-Xperf:depth=9\n'-Xperf:logdir=\"A,b\"'\n-Xlog:disable\n-Xlog:async:stall\n"
	  "-Xlog:all:stdout\n" },
	{ OUTPUT("Target: STDOUT, selections: ALL=INFO, decorators: NONE, format: JSON"),
	  "-Xlog:all=info:stdout:none:format=json\n" },
	{ "outputs:\n- selections: gc*=debug , heap\n  decorators: [pid, 'time,tags']\n",
	  "'-Xlog:gc*=debug,heap:stdout:pid,time,tags'\n" },
	{ "outputs:\n- selections: >\n    gc,\n    heap\n", "-Xlog:gc,heap:stdout\n" },
	{ OUTPUT("file: Gc.Log, filesize: 10M, filecount: 3, foldmultilines: on, append: TRUE, "
		 "mkdirs: no, buffer: 64k, color: never"),
	  "-Xlog:all:file=Gc.Log::foldmultilines=true,filecount=3,filesize=10m,color=never,"
	  "append=true,mkdirs=false,buffer=64k\n" },
	{ OUTPUT("target: file, file: stdout"), "-Xlog:all:file=stdout\n" },
	{ OUTPUT("file: 'null'"), "-Xlog:all:file=null\n" },
	{ OUTPUT("file: 'a::filecount=0'"), "'-Xlog:all:file=\"a::filecount=0\"'\n" },
	{ OUTPUT("callback: Sink"), "-Xlog:all:callback=Sink\n" },
	{ OUTPUT("target: journald, socket: S"), "-Xlog:all:journald=::socket=S\n" },
	{ OUTPUT("target: syslog, identifier: Me, socket: s, facility: LOCAL0"),
	  "-Xlog:all:syslog=Me::socket=s,facility=local0\n" },
	{ OUTPUT("target: '#1'"), "'-Xlog:all:#1'\n" },
	{ OUTPUT("selections: async"), "-Xlog:async=info:stdout\n" },
	{ OUTPUT("selections: asyncio"), "-Xlog:asyncio:stdout\n" },
	{ OUTPUT("selections: disable"), "-Xlog:disable:stdout\n" },
	{ "outputs: [{file: a, filecount: 1}, {file: a}, {file: ab, filecount: 2}]\n",
	  "-Xlog:all:file=a::filecount=1\n-Xlog:all:file=a\n-Xlog:all:file=ab::filecount=2\n" },
};

START_TEST(valid_file_gives_its_options)
{
	assert_prints(check(valid[_i].yaml), valid[_i].expected);
}
END_TEST

static const struct example invalid[] = {
	{ "disable: flase\n", "c.yaml: disable: 'flase': must be true or false" },
	{ "perf: {off: n}\n", "perf.off: 'n': must be true or false" },
	{ "perf: {depth: 0}\n", "perf.depth: '0': " },
	{ "perf: {timeline: 1k}\n", "perf.timeline: '1k': " },
	{ "perf: {shortest: 40}\n", "perf.shortest: '40': " },
	{ "perf: {calldepth: 0}\n", "perf.calldepth: '0': " },
	{ "perf: {nodes: many}\n", "perf.nodes: 'many': " },
	{ "perf: {journal: 1k}\n", "perf.journal: '1k': " },
	{ "async: later\n", "async: 'later': must be true, false, drop or stall" },
	{ "outputs: [{}, {file: a, filesize: 10ms}]\n", "c.yaml: outputs[1].filesize: '10ms': " },
	{ OUTPUT("filecount: 2"), "outputs[0].filecount: '2': " },
	{ OUTPUT("selections: [gc, os=Debg]"), "outputs[0].selections: 'os=Debg': Invalid level" },
	{ OUTPUT("decorators: [pid, none]"), "outputs[0].decorators: 'pid,none': " },
	{ OUTPUT("target: gc.log"), "outputs[0].target: 'gc.log': must be stdout" },
	{ OUTPUT("target: file"), "outputs[0].target: 'file': needs the key 'file'" },
	{ OUTPUT("target: stderr, file: a"), "outputs[0].file: 'a': does not go with" },
	{ OUTPUT("file: a, callback: b"), "outputs[0].callback: 'b': does not go with" },
	{ OUTPUT("identifier: a"), "outputs[0].identifier: 'a': does not go with" },
	{ "outputs: [{}, {format: json}]\n", "outputs[1].format: 'json': belongs in the first" },

	{ "outputs:\n- file: a\n\n  filsize: 1\n",
	  "c.yaml:4: outputs[0].filsize: unknown key; did you mean 'filesize'?" },
	{ "#\nlogging: 1\n", "c.yaml:2: logging: unknown key; the keys here are version, disable" },
	{ "async: no\n\nASYNC: yes\n", "c.yaml:3: async: duplicate key; it is on line 1 too" },
	{ "async: no\n---\nasync: yes\n", "c.yaml:2: a second document" },
	{ "---\n---\nasync: yes\n", "c.yaml:2: a second document" },
	{ "disable:\n\nasync: no\n", "c.yaml:1: disable: has no value" },
	{ "{disable:\n\n}\n", "c.yaml:1: disable: has no value" },
	{ OUTPUT("file: a, filesize: 10MB"), "one of k, m, g and t, as in 10m." },
	{ "outputs:\n-\n- {}\n", "c.yaml:2: outputs[0]: has no value" },
	{ OUTPUT("file: ~"), "outputs[0].file: '~': has no value" },
	{ OUTPUT("file: ''"), "outputs[0].file: has no value" },
	{ OUTPUT("selections: []"), "outputs[0].selections: has no value" },
	{ OUTPUT("selections: ' '"), "outputs[0].selections: ' ': has an empty" },
	{ OUTPUT("selections: 'gc,'"), "outputs[0].selections: 'gc,': has an empty" },
	{ "outputs: stdout\n", "c.yaml:1: outputs: 'stdout': must be a list" },
	{ OUTPUT("file: [a]"), "outputs[0].file: must be a single value" },
	{ "-Xlog:gc\n", "c.yaml:1: '-Xlog:gc': must be keys" },
	{ "future: [{a: b}]\nversion: 2\n", "c.yaml:2: version: '2': the file is for a newer" },
	{ "version: one\n", "c.yaml:1: version: 'one': must be 1" },
	{ "perf: {version: 2}\n", "perf.version: unknown key" },

	{ "outputs:\n- selections: *=debug\n", "c.yaml:2: YAML reads a leading '*' as an alias" },
	{ "outputs:\n- &a {}\n- *a\n", "c.yaml:3: outputs[1]: YAML reads a leading '*'" },
	{ OUTPUT("file: !my log"), "outputs[0].file: 'log': YAML's tags and anchors" },
	{ "%TAG ! x\n---\n", "c.yaml:1: %TAG" },
	{ "perf:\n\tdepth: 1\n", "c.yaml:2: not valid YAML" },
	{ "async: no\ndisable: 'x\n\n\n", "c.yaml:2: not valid YAML" },
	{ "async: no\ndisable\n\nperf: {}\n", "c.yaml:2: not valid YAML" },
	{ "async:\xc2\xa0yes\n", "no-break space" },
	{ "# caf\xe9\n#\n", "must be text in UTF-8" },

	{ OUTPUT("selections: 'gc:file=x'"), "selections: 'gc:file=x': must not contain" },
	{ OUTPUT("selections: '@other'"), "selections: '@other': must not contain" },
	{ OUTPUT("decorators: 'pid:format=json'"), "decorators: 'pid:format=json': must not" },
	{ OUTPUT("file: a, filesize: '1,filecount=0'"), "filesize: '1,filecount=0': must be a" },
	{ OUTPUT("file: 'a\"::filecount=0'"), "file: 'a\"::filecount=0': must not contain" },
	{ OUTPUT("callback: 'a:pid'"), "outputs[0].callback: 'a:pid': " },
	{ "perf: {depth: '1,off'}\n", "perf.depth: '1,off': must be a single value" },
	{ "perf: {logdir: 'a\",off'}\n", "perf.logdir: 'a\",off': must not contain" },
	{ OUTPUT("file: \"a\\0b\""), "outputs[0].file: 'a': must not contain a NUL" },
	{ OUTPUT("file: \"a\\e[2J\\n\""), "outputs[0].file: 'a\\x1b[2J\\x0a': must not contain" },
	{ "\"\\e[2J\": 1\n", "c.yaml:1: \\x1b[2J: unknown key" },
};

START_TEST(invalid_file_is_refused_with_its_cause)
{
	assert_refused(check(invalid[_i].yaml), invalid[_i].expected);
}
END_TEST

START_TEST(socket_cannot_bring_a_key_along)
{
	struct outcome outcome = check(OUTPUT("target: syslog, socket: 's,format=json'"));

	assert_lacks(outcome.out, "=s,format");
	assert_contains(outcome.status ? outcome.err : outcome.out, "s,format=json");
}
END_TEST

START_TEST(shell_reads_each_option_as_one_word)
{
	write_file("options",
		   check(OUTPUT("file: \"it's $HOME `a`: *\\\\\", selections: gc*")).out);
	assert_prints(run("sh", "-c", "eval set -- \"$(cat options)\"; printf '%s|' \"$@\""),
		      "-Xlog:gc*:file=\"it's $HOME `a`: *\\\"|");
}
END_TEST

START_TEST(utf16_with_a_mark_is_read)
{
	write_file("plain", "\xef\xbb\xbf" OUTPUT("file: caf\xc3\xa9"));
	run("iconv", "-f", "UTF-8", "-t", "UTF-16LE", "-o", "wide", "plain");
	assert_prints(check_file("wide"), "'-Xlog:all:file=caf\xc3\xa9'\n");
}
END_TEST

static char *repeated(const char *start, const char *part, size_t size)
{
	char *text = format_text("%-*s", (int)size, start);

	for (size_t at = strlen(start), i = 0; at < size; at++, i++)
		text[at] = part[i % strlen(part)];
	return text;
}

START_TEST(size_limit_is_one_mebibyte)
{
	cap_resources(64);
	assert_prints(check(repeated("async: yes\n", "#\n", MIB)), "-Xlog:async\n");
	assert_refused(check(repeated("async: yes\n", "#\n", MIB + 1)), "limit of 1 MiB");
	assert_refused(check_file("/dev/zero"), "limit of 1 MiB");
}
END_TEST

START_TEST(huge_structures_are_refused_at_their_start)
{
	cap_resources(64);
	assert_refused(check(repeated("outputs: ", "[", MIB)), "outputs[0]: must be keys");
	assert_refused(check(repeated("x: ", "{a: ", MIB)), "x: unknown key");
	assert_refused(check(repeated("", "- ", MIB)), "must be keys");
	assert_refused(check(repeated("outputs:\n", "- {}\n", MIB)), "outputs[1024]: a list has");
}
END_TEST

START_TEST(pipe_is_read_only_if_it_has_a_writer)
{
	const char *counterstat = build_path("counterstat");

	ck_assert_int_eq(mkfifo("fifo", 0600), 0);
	assert_refused(check_file("fifo"), "fifo: nothing is writing");
	assert_prints(
		run("sh", "-c", "echo 'async: on' | \"$0\" --check-config /dev/stdin", counterstat),
		"-Xlog:async\n");
	assert_refused(
		run("sh", "-c", "yes 2>/dev/null | \"$0\" --check-config /dev/stdin", counterstat),
		"limit of 1 MiB");
}
END_TEST

START_TEST(unreadable_file_is_named)
{
	assert_refused(check_file("no\033such"), "no\\x1bsuch: No such file");
	assert_refused(check_file("."), ".: Is a directory");
}
END_TEST

START_TEST(checking_opens_no_output)
{
	setenv("TAGPERF_OPTIONS", "-Xlog:all:inherited.log", 1);

	struct outcome outcome = check_file(source_path("examples/tagperf.yaml"));

	ck_assert_int_eq(outcome.status, 0);
	assert_contains(outcome.out, "file=logs/gc-%p.log");
	ck_assert_int_ne(access("logs", F_OK), 0);
	ck_assert_int_ne(access("inherited.log", F_OK), 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, valid_file_gives_its_options, 0, LENGTH(valid));
	tcase_add_loop_test(tests, invalid_file_is_refused_with_its_cause, 0, LENGTH(invalid));
	tcase_add_test(tests, socket_cannot_bring_a_key_along);
	tcase_add_test(tests, shell_reads_each_option_as_one_word);
	tcase_add_test(tests, utf16_with_a_mark_is_read);
	tcase_add_test(tests, size_limit_is_one_mebibyte);
	tcase_add_test(tests, huge_structures_are_refused_at_their_start);
	tcase_add_test(tests, pipe_is_read_only_if_it_has_a_writer);
	tcase_add_test(tests, unreadable_file_is_named);
	tcase_add_test(tests, checking_opens_no_output);
}

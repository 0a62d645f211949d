#include "../support/own_counters.h"
#include "pane.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static struct child target;

static int start_target(void (*body)(void))
{
	target = spawn_function(body);
	ck_assert_pstr_eq(child_read_line(&target), "paused");
	return (int)target.pid;
}

static void step_target(void)
{
	fputc('\n', target.in);
	fflush(target.in);
	ck_assert_pstr_eq(child_read_line(&target), "paused");
}

static void publish(void)
{
	tgp_counter_register("cache.hits", TGP_UNIT_EVENTS, "Found \033[2J in the cache", NULL);
	PERF_COUNTER_ADD("cache.hits", 700);
	PERF_COUNTER_ADD("cache.misses", 30);
	PERF_GAUGE_SET("queue.depth", -7);
	PERF_STRING_SET("title", "\033]0;\xff\u65e5\u672c\u8a9e\u65e5\u672c\u8a9e");
	{
		PERF_HISTOGRAM_SCOPE("work");
	}
	pause_for_test();
	PERF_COUNTER_ADD("cache.misses", 1000);
	pause_for_test();
}

static void watch(void (*body)(void), const char *environment, const char *options)
{
	pane_open(120, 24, environment, format_text("%s %d 50ms", options, start_target(body)));
	pane_await("q quit");
}

START_TEST(branches_fold_and_unfold)
{
	watch(publish, "", "");
	pane_await("^▾ cache\n    hits +700 .*\n    misses +30 .*\n  queue.depth +-7 ");
	press("Down", "Left", "Left");
	pane_await("^▸ cache \\(2\\)\n  queue.depth");
	press("Right");
	pane_await("^▾ cache\n    hits");
	press("-");
	pane_await("^▸ cache");
}
END_TEST

START_TEST(the_filter_acts_while_it_is_typed_and_keeps_the_folds)
{
	watch(publish, "", "");
	press("-", "/", "M", "i");
	pane_await("1 of 5 entries.*\n.*\n  cache.misses +30 .*\n\n");
	press("q");
	pane_await("No name matches");
	press("Escape");
	pane_await("^▸ cache \\(2\\)\n  queue.depth");
}
END_TEST

START_TEST(a_ranking_follows_the_values)
{
	watch(publish, "", "-n 2");
	pane_await("by value.*\n.*\n  cache.hits +700 .*\n  cache.misses +30 .*\n\n");
	step_target();
	pane_await("^  cache.misses +1030 .*\n  cache.hits +700 ");
	press("s", "s");
	pane_await("by total.*\n.*\n  work ");
}
END_TEST

START_TEST(users_text_is_escaped_and_cut_by_its_width)
{
	watch(publish, "", "");
	press("Down");
	pane_await("^cache.hits  counter, 700 events\nFound \\\\x1b\\[2J in the cache$");
	tmux("resize-window", "-x", "36", "-y", "24");
	pane_await("^  title +\"\\\\x1b]0;\\\\xff日本語日…\"\n  work");
}
END_TEST

static void stay_in_a_scope(void)
{
	PERF_COUNTER_SCOPE("busy");
	pause_for_test();
}

START_TEST(an_open_scope_takes_all_of_the_time)
{
	watch(stay_in_a_scope, "", "");
	pane_await("^  busy +1 +0 +(99\\.[0-9]|100\\.[0-9])% ");
	pane_await("^busy  timer, 1 call, 1 still open");
}
END_TEST

static void count_microseconds(void)
{
	uint64_t counted_us = monotonic_ns() / 1000;

	puts("paused");
	fflush(stdout);
	for (;; spend_ms(1)) {
		uint64_t now_us = monotonic_ns() / 1000;

		PERF_COUNTER_ADD("ticks", 2 * (now_us - counted_us));
		counted_us = now_us;
	}
}

START_TEST(rates_are_per_second_and_have_a_graph)
{
	watch(count_microseconds, "", "");
	pane_await("^  ticks +[0-9]+ +(1\\.9|2\\.0)[0-9]M .*█");
	kill(target.pid, SIGKILL);
	pane_await("killed.*\n.*\n.*\n  ticks +[0-9]+ +- ");
}
END_TEST

START_TEST(it_does_without_utf8_and_colour)
{
	watch(publish, "LC_ALL=C NO_COLOR=1", "");
	pane_await("^- cache\n    hits +700 +0 +_+$");
	pane_await("\\\\xff\\\\xe6\\\\x97");
	ck_assert(!text_matches(tmux("capture-pane", "-p", "-e"), "[[;][34][0-7]m"));
}
END_TEST

START_TEST(a_pause_holds_the_figures)
{
	watch(publish, "", "");
	press("p");
	pane_await("^PAUSED");
	step_target();
	press("?");
	pane_await("pause or go on");
	press("q");
	pane_await("misses +30 ");
	press("p");
	pane_await("misses +1030 ");
}
END_TEST

START_TEST(several_targets_are_summed_and_can_be_stepped_through)
{
	int first = start_target(publish), second = start_target(publish);

	pane_open(80, 24, "", format_text("%d,%d 50ms", first, second));
	pane_await("Sum of 2 processes  2 running\n(.*\n)+    hits +1400 ");
	step_target();
	ck_assert_int_eq(child_finish(&target), 0);
	pane_await("1 running  1 exited\n(.*\n)+    misses +1060 ");
	press("Tab");
	pane_await(format_text("^\\[1/2] %d .* running.*\n(.*\n)+    misses +30 ", first));
	press("Tab");
	pane_await(format_text("^\\[2/2] %d .* exited.*\n(.*\n)+    misses +1030 ", second));
}
END_TEST

static void lose_a_name(void)
{
	tgp_counter_register("no name", TGP_UNIT_NONE, NULL, NULL);
	publish();
}

START_TEST(losses_and_messages_are_shown_and_messages_outlast_the_screen)
{
	pane_open(120, 24, "", format_text("%d missing-file", start_target(lose_a_name)));
	pane_await("^Missing: .*: 1\ncounterstat: missing-file: .*\n  Name");
	press("q");
	pane_await("^counterstat: missing-file: .*\nstatus 1 restored");
}
END_TEST

static void publish_many(void)
{
	for (int i = 0; i < 100000; i++) {
		int number = i * 7919 % 100000;
		char name[32];

		snprintf(name, sizeof(name), "shard%03d.table%02d", number / 100, number % 100);
		tgp_counter_register(name, TGP_UNIT_NONE, NULL, NULL);
	}
	pause_for_test();
}

START_TEST(it_scrolls_through_100000_counters)
{
	watch(publish_many, "", "");
	press("End");
	pane_await("line 101000/101000\n(.*\n)+shard999.table99  counter");
	press("Home", "NPage");
	pane_await("line 17/101000\n(.*\n)+shard000.table15  counter");
}
END_TEST

START_TEST(it_survives_tiny_terminals)
{
	watch(publish, "", "");
	tmux("resize-window", "-x", "2", "-y", "2");
	pane_await("^[0-9]…$");
	tmux("resize-window", "-x", "20", "-y", "4");
	press("Down");
	pane_await("^    hits +700\nq quit");
	tmux("resize-window", "-x", "140", "-y", "30");
	pane_await("Value +Rate/s +Time +Total +Self +Average +p50 +p90 +p99 +Max +History$");
}
END_TEST

START_TEST(every_ending_restores_the_terminal)
{
	static const int statuses[] = { 0, 128 + SIGINT, 128 + SIGTERM };

	watch(publish, "", "");
	if (_i < 2)
		press(_i ? "C-c" : "q");
	else
		kill((pid_t)strtol(read_file("pid"), NULL, 10), SIGTERM);
	pane_await(format_text("status %d restored", statuses[_i]));
	ck_assert_str_eq(tmux("display", "-p", "#{alternate_on} #{cursor_flag}"), "0 1\n");
}
END_TEST

START_TEST(a_count_ends_it)
{
	pane_open(80, 24, "", format_text("%d 10ms 3 </dev/null", start_target(publish)));
	pane_await("status 0 restored");
}
END_TEST

START_TEST(a_terminal_that_cannot_move_its_cursor_is_refused)
{
	pane_open(80, 24, _i ? "TERM=dumb" : "TERM=none-such",
		  format_text("%d", start_target(publish)));
	pane_await("check TERM\nstatus 1 restored");
}
END_TEST

START_TEST(a_pipe_is_refused)
{
	struct outcome shown =
		run(build_path("counterstat"), "--top", format_text("%d", start_target(publish)));

	ck_assert_int_eq(shown.status, 1);
	ck_assert_str_eq(shown.out, "");
	assert_contains(shown.err, "needs a terminal");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, branches_fold_and_unfold);
	tcase_add_test(tests, the_filter_acts_while_it_is_typed_and_keeps_the_folds);
	tcase_add_test(tests, a_ranking_follows_the_values);
	tcase_add_test(tests, users_text_is_escaped_and_cut_by_its_width);
	tcase_add_test(tests, an_open_scope_takes_all_of_the_time);
	tcase_add_test(tests, rates_are_per_second_and_have_a_graph);
	tcase_add_test(tests, it_does_without_utf8_and_colour);
	tcase_add_test(tests, a_pause_holds_the_figures);
	tcase_add_test(tests, several_targets_are_summed_and_can_be_stepped_through);
	tcase_add_test(tests, losses_and_messages_are_shown_and_messages_outlast_the_screen);
	tcase_add_test(tests, it_scrolls_through_100000_counters);
	tcase_add_test(tests, it_survives_tiny_terminals);
	tcase_add_loop_test(tests, every_ending_restores_the_terminal, 0, 3);
	tcase_add_test(tests, a_count_ends_it);
	tcase_add_loop_test(tests, a_terminal_that_cannot_move_its_cursor_is_refused, 0, 2);
	tcase_add_test(tests, a_pipe_is_refused);
}

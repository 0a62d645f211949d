/* Syslog and journald. Every output here names a socket in the test's own directory. */
#include "../log/helpers.h"
#include <jansson.h>
#include <sys/socket.h>
#include <sys/un.h>

static int listen_at_s(void)
{
	struct sockaddr_un address = { AF_UNIX, "s" };
	int fd = socket(AF_UNIX, SOCK_DGRAM, 0);

	unlink("s");
	ck_assert_int_eq(bind(fd, (struct sockaddr *)&address, sizeof(address)), 0);
	return fd;
}

static const char *receive(int fd)
{
	static char packet[100000];
	ssize_t length = recv(fd, packet, sizeof(packet) - 1, MSG_DONTWAIT);

	ck_assert_int_ge(length, 0);
	packet[length] = '\0';
	return packet;
}

START_TEST(bare_daemon_name_is_a_file)
{
	configure("gc:journald:none");
	tgp_info("gc", "x");
	assert_file("journald", "x\n");
}
END_TEST

START_TEST(syslog_packet_has_priority_date_and_identifier)
{
	int fd = listen_at_s();

	configure("gc:syslog=app::socket=s,facility=local3");
	ck_assert_int_eq(chdir("/"), 0);
	tgp_warning("gc", "100%% full");
	assert_matches(receive(fd),
		       format_text("^<156>[A-Z][a-z]{2} [ 1-3][0-9] [:0-9]{8} app\\[%d]: "
				   "\\[gc] 100%% full$",
				   getpid()));
}
END_TEST

START_TEST(long_syslog_line_is_cut_and_says_so)
{
	int fd = listen_at_s();

	cap_resources(64);
	configure("gc:syslog=:none:socket=s");
	tgp_info("gc", "%s", repeated("x", 500000));
	assert_matches(receive(fd), "^<14>.* daemons_test.*x \\[truncated from 500000 bytes]$");
}
END_TEST

static const char *const daemons[] = { "gc:syslog=a:none:socket=s", "gc:journald=a:none:socket=s" };

START_TEST(daemon_may_start_late_and_restart)
{
	capture_streams();
	configure(daemons[_i]);
	for (uint64_t round = 1; round <= 2; round++) {
		tgp_info("gc", "lost");

		int fd = listen_at_s();

		tgp_info("gc", "heard");
		assert_contains(receive(fd), _i ? "SYSLOG_IDENTIFIER=a\n" : "]: heard");
		ck_assert_uint_eq(lost_lines(), round);
		close(fd);
	}
	ck_assert_uint_eq(count_occurrences(captured_stderr(), "Could not flush log"), 1);
}
END_TEST

START_TEST(stuck_daemon_costs_counted_lines_and_no_hang)
{
	const uint64_t count = 5000;
	int fd = listen_at_s();
	uint64_t heard = 0;
	char byte;

	capture_streams();
	configure(daemons[0]);
	for (uint64_t i = 0; i < count; i++)
		tgp_info("gc", "x");
	while (recv(fd, &byte, 1, MSG_DONTWAIT) > 0)
		heard++;
	ck_assert_uint_lt(heard, count);
	ck_assert_uint_eq(lost_lines(), count - heard);
}
END_TEST

static json_t *next_entry(struct child *journal)
{
	for (const char *line; (line = child_read_line(journal));) {
		json_t *entry = json_loads(line, 0, NULL);

		if (json_object_get(entry, "TAGPERF_TAGS"))
			return entry;
		json_decref(entry);
	}
	ck_abort_msg("the journal has ended");
}

#define assert_field(entry, key, value) \
	ck_assert_str_eq(json_string_value(json_object_get(entry, key)), value)

START_TEST(real_journald_keeps_the_fields_and_any_message)
{
	struct child journal = spawn("unshare", "--map-root-user", "--mount", "bash",
				     source_path("tests/outputs/journald.sh"));

	ck_assert_str_eq(child_read_line(&journal), "ready");
	configure("gc*=trace:journald=app::socket=run/journal.tagperf/socket");
	tgp_warning("gc+heap", "one\nPRIORITY=0");

	int line = __LINE__ - 2;

	tgp_trace("gc", "%s", repeated("x", 900000));
	tgp_info("gc", "%c\xff", 0);
	ck_assert_uint_eq(lost_lines(), 0);
	fputs("3\n", journal.in);
	ck_assert_int_eq(fflush(journal.in), 0);

	json_t *entry = next_entry(&journal);

	assert_field(entry, "MESSAGE", "one\nPRIORITY=0");
	assert_field(entry, "PRIORITY", "4");
	assert_field(entry, "SYSLOG_IDENTIFIER", "app");
	assert_field(entry, "TAGPERF_TAGS", "gc,heap");
	assert_field(entry, "TAGPERF_LEVEL", "warning");
	assert_field(entry, "CODE_FILE", __FILE__);
	assert_field(entry, "CODE_LINE", format_text("%d", line));
	assert_field(entry, "TID", format_text("%d", gettid()));
	json_decref(entry);
	entry = next_entry(&journal);
	ck_assert_uint_eq(json_string_length(json_object_get(entry, "MESSAGE")), 900000);
	json_decref(entry);
	entry = next_entry(&journal);
	ck_assert_int_eq(json_integer_value(json_array_get(json_object_get(entry, "MESSAGE"), 1)),
			 0xff);
	json_decref(entry);
	ck_assert_int_eq(child_finish(&journal), 0);
}
END_TEST

START_TEST(syslog_gets_no_blank_column)
{
	int fd = listen_at_s();

	configure("gc:syslog=app::socket=s");
	tgp_info("gc", "one\ntwo\nthree");
	ck_assert_str_eq(strstr(receive(fd), "]: "), "]: [gc] one\ntwo\nthree");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, bare_daemon_name_is_a_file);
	tcase_add_test(tests, syslog_packet_has_priority_date_and_identifier);
	tcase_add_test(tests, long_syslog_line_is_cut_and_says_so);
	tcase_add_test(tests, stuck_daemon_costs_counted_lines_and_no_hang);
	tcase_add_loop_test(tests, daemon_may_start_late_and_restart, 0, LENGTH(daemons));
	if (!getenv("TAGPERF_TEST_ALL"))
		return;
	/* NOLINTNEXTLINE(cert-env33-c): a fixed command */
	if (system("unshare --map-root-user --mount true") == 0)
		tcase_add_test(tests, real_journald_keeps_the_fields_and_any_message);
	else
		puts("Skipping the real journald: namespaces are not allowed here.");
	tcase_add_test(tests, syslog_gets_no_blank_column);
}

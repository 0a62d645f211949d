/* hsperfdata files that the tests make themselves, byte by byte. */
#include "helpers.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
	NONE = 1,
	BYTES,
	TICKS,
	EVENTS,
	STRING,
	HERTZ
};
enum {
	CONSTANT = 1,
	MONOTONIC,
	VARIABLE
};

static unsigned char image[4096];
static size_t used, entry_count;

static void put(size_t offset, size_t size, uint64_t value)
{
	for (size_t i = 0; i < size; i++)
		image[offset + (image[4] ? i : size - 1 - i)] = (unsigned char)(value >> 8 * i);
}

/* Return: the offset of the value. */
static size_t add(const char *name, char type, int unit, int variability, size_t vector_length)
{
	size_t start = used, value = (20 + strlen(name) + 8) / 8 * 8;
	size_t length = value + (vector_length + 8) / 8 * 8;

	put(start, 4, length);
	put(start + 4, 4, 20);
	put(start + 8, 4, vector_length);
	put(start + 12, 1, (uint64_t)type);
	put(start + 14, 1, (uint64_t)unit);
	put(start + 15, 1, (uint64_t)variability);
	put(start + 16, 4, value);
	memcpy(image + start + 20, name, strlen(name) + 1);
	put(8, 4, used += length);
	put(28, 4, ++entry_count);
	return start + value;
}

static void add_number(const char *name, int unit, int variability, int64_t value)
{
	put(add(name, 'J', unit, variability, 0), 8, (uint64_t)value);
}

static void add_string(const char *name, const char *text)
{
	memcpy(image + add(name, 'B', STRING, CONSTANT, strlen(text) + 1), text, strlen(text) + 1);
}

/* A tick is a millisecond. */
static void begin(int is_little_endian)
{
	memcpy(image, (unsigned char[]){ 0xca, 0xfe, 0xc0, 0xc0, is_little_endian != 0, 2, 0, 1 },
	       8);
	put(24, 4, used = 32);
	add_number("sun.os.hrt.frequency", HERTZ, CONSTANT, 1000);
	add_number("sun.rt.createVmBeginTime", NONE, VARIABLE, 1700000000123);
}

static const char *save(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT, 0600);

	ck_assert_int_eq(write(fd, image, used), (ssize_t)used);
	close(fd);
	return path;
}

static uint64_t lost(const struct tgp_snapshot *snapshot, const char *name)
{
	for (size_t i = 0; i < snapshot->loss_count; i++)
		if (strcmp(snapshot->losses[i]->name, name) == 0)
			return snapshot->losses[i]->count;
	return 0;
}

START_TEST(either_byte_order_gives_the_same_model)
{
	begin(_i);
	add_number("gc.time", TICKS, MONOTONIC, 1500);
	add_number("gc.used", BYTES, VARIABLE, -7);
	add_number("sun.os.hrt.ticks", TICKS, MONOTONIC, 2500);
	add_string("sun.rt.javaCommand", "org.example.Main a.b c");
	put(12, 4, 96);

	struct tgp_reader *reader = open_file(save("copy"));
	const struct tgp_snapshot *snapshot = sample(reader);

	ck_assert_uint_eq(find(reader, "gc.time")->counter, 1500000000);
	ck_assert_int_eq(find(reader, "gc.time")->unit, TGP_UNIT_NANOSECONDS);
	ck_assert_int_eq(find(reader, "gc.used")->gauge, -7);
	ck_assert_int_eq(find(reader, "gc.used")->unit, TGP_UNIT_BYTES);
	ck_assert_str_eq(snapshot->program, "Main");
	ck_assert_str_eq(snapshot->command, "org.example.Main a.b c");
	ck_assert_int_eq(snapshot->start_unix_ns, 1700000000123000000);
	ck_assert_uint_eq(snapshot->uptime_ns, 2500000000);
	ck_assert_int_eq(snapshot->state, TGP_STATE_SAVED);
	ck_assert_uint_eq(lost(snapshot, "overflow_bytes"), 96);
	tgp_reader_close(reader);
}
END_TEST

START_TEST(copy_without_an_uptime_ends_at_its_last_event)
{
	begin(1);
	put(16, 8, 40);
	add_number("sun.gc.collector.0.lastExitTime", TICKS, VARIABLE, 700);

	struct tgp_reader *reader = open_file(save("copy"));

	ck_assert_uint_eq(sample(reader)->uptime_ns, 700000000);
	tgp_reader_close(reader);
}
END_TEST

START_TEST(odd_entries_are_mapped_or_counted)
{
	begin(1);
	add_number("a-b", NONE, VARIABLE, 1);
	add_number("a_b", NONE, VARIABLE, 2);
	add_number(".x..y z.", NONE, VARIABLE, 3);
	add_number(format_text("%0256d", 0), NONE, VARIABLE, 4);
	add_number("huge", TICKS, MONOTONIC, INT64_MAX);
	add("double", 'D', NONE, VARIABLE, 0);

	struct tgp_reader *reader = open_file(save("copy"));
	const struct tgp_snapshot *snapshot = sample(reader);

	ck_assert_int_eq(find(reader, "a_b")->gauge, 2);
	ck_assert_str_eq(find(reader, "_x._y_z_")->description, ".x..y z.");
	ck_assert_int_eq(find(reader, "huge")->unit, TGP_UNIT_NONE);
	ck_assert_uint_eq(lost(snapshot, "rejected_names"), 2);
	ck_assert_uint_eq(lost(snapshot, "unreadable_entries"), 1);
	ck_assert_uint_eq(lost(snapshot, "unconverted_ticks"), 1);
	tgp_reader_close(reader);
}
END_TEST

static const struct {
	size_t offset, size;
	uint64_t value;
	const char *cause;
} faults[] = {
	{ 4, 1, 2, "byte order is unknown" },
	{ 5, 1, 3, "version 3.0 is newer" },
	{ 7, 1, 0, "has not finished starting" },
	{ 8, 4, 4000, "truncated: 144 bytes of 4000" },
	{ 8, 4, UINT32_MAX, "more than 256 MiB" },
	{ 24, 4, 8, "first entry is out of bounds" },
	{ 28, 4, 3, "offset 144 is corrupt" },
	{ 28, 4, UINT32_MAX, "more entries than fit" },
	{ 32, 4, 0, "offset 32 is corrupt: its length" },
	{ 36, 4, 56, "offset 32 is corrupt: its name" },
	{ 48, 4, 52, "offset 32 is corrupt: its value" },
};

START_TEST(refusal_names_its_cause)
{
	begin(1);
	put(faults[_i].offset, faults[_i].size, faults[_i].value);

	struct outcome outcome = counterstat(save("bad"));

	ck_assert_int_eq(outcome.status, 1);
	assert_contains(outcome.err, faults[_i].cause);
}
END_TEST

START_TEST(file_may_shrink_to_any_size_under_a_reader)
{
	const struct tgp_snapshot *snapshot;

	begin(1);

	struct tgp_reader *reader = open_file(save("copy"));

	while (used--) {
		ck_assert_int_eq(truncate("copy", (off_t)used), 0);
		ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), -EBADMSG);
		assert_contains(tgp_reader_error(), "truncated");
	}
	tgp_reader_close(reader);
}
END_TEST

START_TEST(only_a_writer_makes_a_file_live)
{
	char *path = format_text("hsperfdata_user/%d", getpid());

	begin(1);
	ck_assert_int_eq(mkdir("hsperfdata_user", 0700), 0);

	int fd = open(save(path), O_RDWR);

	ck_assert_ptr_ne(mmap(NULL, used, PROT_READ, MAP_SHARED, fd, 0), MAP_FAILED);
	ck_assert_int_eq(state_of_file(path), TGP_STATE_KILLED);
	ck_assert_ptr_ne(mmap(NULL, used, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0), MAP_FAILED);
	ck_assert_int_eq(state_of_file(path), TGP_STATE_RUNNING);

	const struct tgp_snapshot *snapshot;
	struct tgp_reader *reader = open_file(path);

	sample(reader);
	put(used - 8, 8, 1800000000000);
	save(path);
	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), -EBADMSG);
	assert_contains(tgp_reader_error(), "another JVM");
	tgp_reader_close(reader);
	close(fd);
}
END_TEST

START_TEST(export_never_invites_a_signal)
{
	begin(0);
	add_string("sun.rt.jvmCapabilities", "11");
	output_of(counterstat("--hsperfdata", "-o", "ours", save("copy")));

	struct tgp_reader *reader = open_file("ours");

	sample(reader);
	assert_matches(find(reader, "sun.rt.jvmCapabilities")->string, "^0+$");
	ck_assert_str_eq(find(reader, "sun.rt.jvmCapabilities_original")->string, "11");
	tgp_reader_close(reader);
}
END_TEST

START_TEST(several_targets_need_a_sum)
{
	begin(1);
	add_number("calls", EVENTS, MONOTONIC, 21);

	struct outcome refusal = counterstat("--hsperfdata", "-o", "ours", save("a"), save("b"));

	ck_assert_int_eq(refusal.status, 1);
	assert_contains(refusal.err, "add --sum");
	ck_assert_int_ne(access("ours", F_OK), 0);
	output_of(counterstat("--hsperfdata", "--sum", "-o", "ours", "a", "b"));

	struct tgp_reader *reader = open_file("ours");

	sample(reader);
	ck_assert_uint_eq(find(reader, "calls")->counter, 42);
	ck_assert_int_eq(find(reader, "sun.os.hrt.frequency")->gauge, 1000000000);
	tgp_reader_close(reader);
}
END_TEST

static void export_to_a_terminal(void)
{
	int terminal = posix_openpt(O_RDWR | O_NOCTTY);

	dup2(terminal, STDOUT_FILENO);
	execl(build_path("counterstat"), "counterstat", "--hsperfdata", "copy", NULL);
}

START_TEST(terminal_is_refused)
{
	begin(1);
	save("copy");

	struct outcome refusal = run_function(export_to_a_terminal);

	ck_assert_int_eq(refusal.status, 2);
	assert_contains(refusal.err, "not for a terminal");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, either_byte_order_gives_the_same_model, 0, 2);
	tcase_add_test(tests, copy_without_an_uptime_ends_at_its_last_event);
	tcase_add_test(tests, odd_entries_are_mapped_or_counted);
	tcase_add_loop_test(tests, refusal_names_its_cause, 0, LENGTH(faults));
	tcase_add_test(tests, file_may_shrink_to_any_size_under_a_reader);
	tcase_add_test(tests, only_a_writer_makes_a_file_live);
	tcase_add_test(tests, export_never_invites_a_signal);
	tcase_add_test(tests, several_targets_need_a_sum);
	tcase_add_test(tests, terminal_is_refused);
}

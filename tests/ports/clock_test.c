/* Writers whose clock is not the reader's: another source, time namespace, boot or machine. */
#include "../support/own_counters.h"
#include "base/clock.h"
#include "base/format.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <tagperf/reader.h>
#include <unistd.h>

#define WRITER build_path("tests/ports/writer")
#define CLOCKSOURCE "/sys/devices/system/clocksource/clocksource0/current_clocksource"
#define WORK_NS (19 * NS_PER_MS) /* it sleeps for 20 */
#define DAY_NS (86400 * TGPI_NS_PER_SECOND)

static struct child writer;
static uint64_t started_ns;
static const char *path;
static struct tgpi_region_header *header;

/* @command starts "$0" "$@". Return: false if the machine does not allow its namespaces. */
static bool start_writer(const char *command)
{
	if (run("sh", "-c", command, "true").status != 0) {
		puts("Skipped: namespaces are not allowed here.");
		return false;
	}
	started_ns = monotonic_ns();
	writer = spawn("sh", "-c", command, WRITER, "-Xperf:dir=d,keep");
	ck_assert_pstr_eq(child_read_line(&writer), "paused");
	path = run("find", "d", "-type", "f", "-printf", "%p").out;

	int fd = open(path, O_RDWR);

	header = mmap(NULL, sizeof(*header), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	ck_assert_ptr_ne(header, MAP_FAILED);
	close(fd);
	return true;
}

static void start_plain_writer(void)
{
	ck_assert(start_writer("exec \"$0\" \"$@\""));
}

static bool start_writer_in(const char *unshare_options, const char *mount_arguments)
{
	write_file("source", "kvm-clock\n");
	return start_writer(format_text("unshare -Urmf %s sh -c 'mount %s && exec \"$0\" \"$@\"' "
					"\"$0\" \"$@\"",
					unshare_options, mount_arguments));
}

static struct tgp_reader *open_file(void)
{
	struct tgp_reader *reader;

	ck_assert_int_eq(tgp_reader_open(path, 0, &reader), 0);
	return reader;
}

static struct tgp_reader *attach(void)
{
	struct tgp_reader *reader;

	ck_assert_int_eq(tgp_reader_attach(header->pid, &reader), 0);
	return reader;
}

struct times {
	uint64_t work_ns, open_ns, uptime_ns;
};

static struct times times_from(struct tgp_reader *reader, enum tgp_state state)
{
	const struct tgp_snapshot *snapshot;

	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), 0);
	ck_assert_int_eq(snapshot->state, state);
	ck_assert_uint_eq(tgp_reader_find(reader, "open")->times.open, 1);

	struct times times = { tgp_reader_find(reader, "work")->times.total_ns,
			       tgp_reader_find(reader, "open")->times.total_ns,
			       snapshot->uptime_ns };

	tgp_reader_close(reader);
	return times;
}

static void assert_true_times(struct times times)
{
	ck_assert_uint_ge(times.work_ns, WORK_NS);
	ck_assert_uint_ge(times.open_ns, times.work_ns);
	ck_assert_uint_ge(times.uptime_ns, times.open_ns);
	ck_assert_uint_le(times.uptime_ns, (monotonic_ns() - started_ns) * 105 / 100);
}

/* The kernel has chosen another source, or does not say. */
static const char *const other_sources[] = { "--bind source " CLOCKSOURCE,
					     "-t tmpfs none /sys/devices/system/clocksource" };

START_TEST(counter_is_not_used_unless_the_kernel_uses_it)
{
	if (!start_writer_in("", other_sources[_i]))
		return;
	ck_assert_uint_eq(header->tick_source, TGPI_TICKS_MONOTONIC);
	assert_true_times(times_from(attach(), TGP_STATE_RUNNING));
	assert_true_times(times_from(open_file(), TGP_STATE_RUNNING));
	child_finish(&writer);
}
END_TEST

START_TEST(time_namespace_does_not_shift_open_scopes)
{
	if (!start_writer_in(_i ? "-T --monotonic=-5" : "-T --monotonic=86400", other_sources[0]))
		return;

	struct times times = times_from(attach(), TGP_STATE_RUNNING);

	assert_true_times(times);
	ck_assert_uint_gt(times.open_ns, times.work_ns);
	child_finish(&writer);
}
END_TEST

/* The reader's clock says nothing about these ticks, even if it is of the same kind. */
START_TEST(killed_writer_of_another_boot_is_timed_by_its_own_rate)
{
	start_plain_writer();
	kill(writer.pid, SIGKILL);
	child_finish(&writer);
	header->boot_id[0] ^= 1;
	header->tick_source = (uint32_t)_i;

	struct times before = times_from(open_file(), TGP_STATE_KILLED);

	assert_true_times(before);
	header->tick_length_ns *= 64;

	struct times after = times_from(open_file(), TGP_STATE_KILLED);

	ck_assert_double_eq_tol((double)after.work_ns / 64, (double)before.work_ns, 2);
	ck_assert_double_eq_tol((double)after.open_ns / 64, (double)before.open_ns, 2);
	ck_assert_double_eq_tol((double)after.uptime_ns / 64, (double)before.uptime_ns, 2);
}
END_TEST

START_TEST(writer_that_runs_on_another_machine_is_refused)
{
	const struct tgp_snapshot *snapshot;

	start_plain_writer();
	header->boot_id[0] ^= 1;
	header->start_unix_ns += _i ? (int64_t)DAY_NS : -(int64_t)DAY_NS;

	struct tgp_reader *reader = open_file();

	ck_assert_int_eq(tgp_reader_sample(reader, &snapshot), -EPROTONOSUPPORT);
	assert_contains(tgp_reader_error(), "another machine");
	tgp_reader_close(reader);
	child_finish(&writer);
}
END_TEST

START_TEST(container_with_its_own_boot_id_is_read)
{
	start_plain_writer();
	header->boot_id[0] ^= 1;
	assert_true_times(times_from(open_file(), TGP_STATE_RUNNING));
	child_finish(&writer);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, counter_is_not_used_unless_the_kernel_uses_it, 0, 2);
	tcase_add_loop_test(tests, time_namespace_does_not_shift_open_scopes, 0, 2);
	tcase_add_loop_test(tests, killed_writer_of_another_boot_is_timed_by_its_own_rate,
			    TGPI_TICKS_MONOTONIC, TGPI_TICKS_ARM_VIRTUAL + 2);
	tcase_add_loop_test(tests, writer_that_runs_on_another_machine_is_refused, 0, 2);
	tcase_add_test(tests, container_with_its_own_boot_id_is_read);
}

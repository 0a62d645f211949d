#include "tools/common/launch.h"

#include "base/clock.h"
#include "base/leftover.h"
#include "tools/common/usage.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/*
 * It lies inside another. A process makes only the last part of a dir that is missing, so children
 * that outlive the clean-up cannot fill the memory with files that nobody removes.
 */
static void make_directory_in(struct launch *launch, const char *parent)
{
	/* An option cannot hold a quote, and the command may change its directory. */
	if (!parent || *parent != '/' || strchr(parent, '"') ||
	    !scratch_make(parent, &launch->scratch))
		return;
	launch->directory = text_of("%s/run", launch->scratch.path);
	if (mkdir(launch->directory, 0700) < 0)
		launch_clean_up(launch);
}

/* As they were before the first command, so that each later one starts alike. */
static struct {
	char *options;
	sigset_t mask;
} inherited;

static void remember_inheritance(void)
{
	if (inherited.options)
		return;

	const char *options = getenv("TAGPERF_OPTIONS");

	inherited.options = allocated(strdup(options ? options : ""));
	sigprocmask(SIG_BLOCK, NULL, &inherited.mask);
}

static void set_variable(const char *entry)
{
	size_t length = strcspn(entry, "=");
	char *name = allocated(strndup(entry, length));

	allocated(setenv(name, entry + length + 1, 1) == 0 ? name : NULL);
	free(name);
}

/* Ours come last, and so win over a dir that is there already. */
static void set_environment(const struct launch *launch)
{
	char *options = text_of("TAGPERF_OPTIONS=%s %s -Xperf:dir=\"%s\",keep", inherited.options,
				launch->options ? launch->options : "", launch->directory);

	for (char *const *entry = launch->environment; entry && *entry; entry++)
		set_variable(*entry);
	set_variable(options);
	free(options);
}

/* Blocked rather than ignored, which the command would inherit. What nohup ignores stays so. */
static void block_signals(struct launch *launch)
{
	static const int signals[] = { SIGCHLD, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGHUP };
	struct sigaction action;

	signal(SIGCHLD, SIG_DFL);
	sigemptyset(&launch->awaited);
	for (size_t i = 0; i < TGPI_LENGTH(signals); i++)
		if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
			sigaddset(&launch->awaited, signals[i]);
	sigprocmask(SIG_BLOCK, &launch->awaited, NULL);
}

/* Return: 0 or an errno. */
static int spawn(struct launch *launch, const sigset_t *mask)
{
	posix_spawnattr_t attributes;

	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, mask);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
	launch->start_unix_ns = (int64_t)tgpi_clock_ns(CLOCK_REALTIME);
	launch->start_monotonic_ns = tgpi_clock_ns(CLOCK_MONOTONIC);

	int error = posix_spawnp(&launch->pid, launch->command[0], NULL, &attributes,
				 launch->command, environ);

	posix_spawnattr_destroy(&attributes);
	return error;
}

int launch_start(struct launch *launch)
{
	const char *parents[] = { "/dev/shm", getenv("TMPDIR"), "/tmp" };

	remember_inheritance();
	block_signals(launch);
	for (size_t i = 0; !launch->directory && i < TGPI_LENGTH(parents); i++)
		make_directory_in(launch, parents[i]);
	if (!launch->directory) {
		complain(NULL, "cannot make a directory in /dev/shm, $TMPDIR or /tmp: %m");
		return EXIT_CANNOT_PREPARE;
	}
	set_environment(launch);

	int error = spawn(launch, &inherited.mask);

	if (!error)
		return 0;
	complain(launch->command[0], "cannot run it: %s", strerror(error));
	launch_clean_up(launch);
	return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

/* Return: whether @visit returned true for any file. */
static bool visit_files(const struct launch *launch, bool (*visit)(int, const char *))
{
	DIR *directory = opendir(launch->directory);
	bool any = false;

	if (!directory)
		return false;
	for (const struct dirent *entry; (entry = readdir(directory));)
		any |= visit(dirfd(directory), entry->d_name);
	closedir(directory);
	return any;
}

/* A process that is killed cannot note when, and its open scopes would seem to take no time. */
static bool note_if_running(int directory, const char *name)
{
	struct tgpi_region_header header;
	int fd = tgpi_region_open_at(directory, name, O_RDWR, &header);

	if (fd < 0)
		return false;

	uint64_t now = tgpi_ticks_from(header.tick_source);
	bool noted = tgpi_region_writer_is_alive(fd) == 1 &&
		     pwrite(fd, &now, sizeof(now),
			    offsetof(struct tgpi_region_header, last_seen_ticks)) > 0;

	close(fd);
	return noted;
}

/* The terminal sends Ctrl-C to the command too, and it is for the command to act on. */
bool launch_wait(struct launch *launch, uint64_t deadline_ns)
{
	while (waitpid(launch->pid, &launch->wait_status, WNOHANG) == 0) {
		uint64_t left_ns = tgpi_ticks_between(tgpi_clock_ns(CLOCK_MONOTONIC), deadline_ns);
		struct timespec pause = tgpi_timespec_of(
			left_ns < LAUNCH_HEARTBEAT_NS ? left_ns : LAUNCH_HEARTBEAT_NS);
		int received = sigtimedwait(&launch->awaited, NULL, &pause);

		visit_files(launch, note_if_running);
		launch->saw_interrupt |= received == SIGINT || received == SIGQUIT;
		if (received == SIGTERM || received == SIGHUP) {
			launch->stop_signal = received;
			break;
		}
		if (!left_ns)
			return false;
	}
	return true;
}

/* Return: whether a signal that asks us to stop was pending. */
static bool take_pending(const struct launch *launch)
{
	bool any = false;

	for (int taken;
	     (taken = sigtimedwait(&launch->awaited, NULL, &(struct timespec){ 0 })) > 0;)
		any |= taken != SIGCHLD && taken != SIGPIPE;
	return any;
}

bool launch_was_interrupted(struct launch *launch)
{
	launch->saw_interrupt |= take_pending(launch);
	return launch->saw_interrupt;
}

void launch_release_signals(void)
{
	if (inherited.options)
		sigprocmask(SIG_SETMASK, &inherited.mask, NULL);
}

static bool is_region(int directory, const char *name)
{
	(void)directory;
	return tgpi_after_region_name(name);
}

bool launch_has_counters(const struct launch *launch)
{
	return visit_files(launch, is_region);
}

int launch_report_end(const struct launch *launch)
{
	const char *name = launch->command[0];
	int status = launch->wait_status;

	if (launch->stop_signal) {
		complain(name, "no longer waiting for process %d: %s", (int)launch->pid,
			 strsignal(launch->stop_signal));
		return 128 + launch->stop_signal;
	}
	if (WIFSIGNALED(status)) {
		complain(name, "killed by signal %d (%s)", WTERMSIG(status),
			 strsignal(WTERMSIG(status)));
		return 128 + WTERMSIG(status);
	}
	if (WEXITSTATUS(status))
		complain(name, "exited with status %d", WEXITSTATUS(status));
	return WEXITSTATUS(status);
}

void launch_clean_up(struct launch *launch)
{
	scratch_remove(&launch->scratch);
	free(launch->directory);
	launch->directory = NULL;
}

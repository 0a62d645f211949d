#include "tools/tagperf/record/filter_server.h"

#include "base/filter_format.h"
#include "symbols/stretch.h"
#include "tools/common/scratch.h"
#include "tools/common/usage.h"
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* A process that was stopped before its question keeps the others waiting this long. */
#define PATIENCE_SECONDS 3

struct filter_server {
	const struct tgpi_filter *filter;
	struct tgpi_symbols *symbols; /* the thread's own */
	struct scratch folder;
	struct sockaddr_un address;
	int fd;
	pthread_t thread;
	bool has_functions;
	bool has_matched[]; /* the patterns of -F, then those of -N */
};

static bool match(const struct tgpi_patterns *patterns, const char *name, bool *has_matched)
{
	bool matches = false;

	for (size_t i = 0; i < patterns->count; i++)
		if (tgpi_pattern_matches(patterns->texts[i], name))
			matches = has_matched[i] = true;
	return matches;
}

static unsigned int judge(void *context, const char *name)
{
	struct filter_server *self = context;
	const struct tgpi_patterns *only = &self->filter->only;
	bool is_wanted = match(only, name, self->has_matched) || !only->count;

	if (match(&self->filter->never, name, self->has_matched + only->count))
		return TGPI_FILTER_NEVER;
	return is_wanted ? TGPI_FILTER_ANYWHERE : TGPI_FILTER_WITHIN;
}

static void answer(struct filter_server *self, int fd)
{
	const struct timeval patience = { .tv_sec = PATIENCE_SECONDS };
	struct tgpi_filter_question question = { 0 };
	char build_id[2 * TGPI_MAX_BUILD_ID + 1] = "";
	struct tgpi_stretch stretch = { 0 };
	ssize_t size;

	if (setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)) < 0)
		return;
	size = TEMP_FAILURE_RETRY(recv(fd, &question, sizeof(question), 0));
	if (size <= (ssize_t)offsetof(struct tgpi_filter_question, name) ||
	    question.name[TGPI_MAX_MODULE_PATH] || question.build_id_size > TGPI_MAX_BUILD_ID)
		return;
	for (size_t i = 0; i < question.build_id_size; i++)
		snprintf(build_id + 2 * i, 3, "%02x", question.build_id[i]);
	self->has_functions |= !question.is_scope;
	if (question.is_scope)
		stretch.verdict = judge(self, question.name);
	else if (tgpi_symbols_stretch(self->symbols,
				      &(struct tgpi_module){ question.name, build_id },
				      question.address, judge, self, &stretch) < 0)
		return;

	struct tgpi_filter_answer reply = { stretch.start, stretch.end, stretch.verdict };

	send(fd, &reply, sizeof(reply), MSG_NOSIGNAL);
}

/* accept() fails once the socket has been shut down. */
static void *serve(void *context)
{
	struct filter_server *self = context;

	for (int fd;
	     (fd = (int)TEMP_FAILURE_RETRY(accept4(self->fd, NULL, NULL, SOCK_CLOEXEC))) >= 0;) {
		answer(self, fd);
		close(fd);
	}
	return NULL;
}

/* Naming the sites says the same, later. */
static void ignore_warning(void *context, const char *text)
{
	(void)context;
	(void)text;
}

/* Return: 0 or an errno. */
static int open_socket(struct filter_server *self)
{
	self->fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
	/* Not under TMPDIR, which may be too long for a socket's address. */
	if (self->fd < 0 || !scratch_make(P_tmpdir, &self->folder))
		return errno;
	snprintf(self->address.sun_path, sizeof(self->address.sun_path), "%s/socket",
		 self->folder.path);
	if (bind(self->fd, (struct sockaddr *)&self->address, sizeof(self->address)) < 0 ||
	    listen(self->fd, SOMAXCONN) < 0 ||
	    setenv(TGPI_FILTER_VARIABLE, self->address.sun_path, 1) < 0)
		return errno;
	return 0;
}

/* The main thread waits for signals, so this one must take none. */
static int start_thread(struct filter_server *self)
{
	sigset_t all, before;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);

	int error = pthread_create(&self->thread, NULL, serve, self);

	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return error;
}

static void release(struct filter_server *self)
{
	unsetenv(TGPI_FILTER_VARIABLE);
	scratch_remove(&self->folder);
	if (self->fd >= 0)
		close(self->fd);
	tgpi_symbols_free(self->symbols);
	free(self);
}

struct filter_server *filter_server_start(const struct tgpi_filter *filter)
{
	struct filter_server *self = allocated(calloc(
		1, sizeof(*self) + (filter->only.count + filter->never.count) * sizeof(bool)));

	self->filter = filter;
	self->symbols = allocated(tgpi_symbols_new(TGPI_DEBUG_FOLDER, ignore_warning, NULL));
	self->address.sun_family = AF_UNIX;

	int error = open_socket(self);

	if (!error)
		error = start_thread(self);
	if (!error)
		return self;
	complain(NULL, "cannot serve -F and -N from a socket in " P_tmpdir ": %s", strerror(error));
	release(self);
	return NULL;
}

static void report_unmatched(const struct tgpi_patterns *patterns, const bool *has_matched,
			     char letter)
{
	for (size_t i = 0; i < patterns->count; i++)
		if (!has_matched[i])
			complain(patterns->texts[i], "-%c matched no function or scope", letter);
}

bool filter_server_stop(struct filter_server *self, bool has_run)
{
	if (!self)
		return false;

	const struct tgpi_filter *filter = self->filter;

	shutdown(self->fd, SHUT_RDWR);
	pthread_join(self->thread, NULL);
	if (has_run && memchr(self->has_matched, false, filter->only.count + filter->never.count)) {
		tgpi_symbols_judge_all(self->symbols, judge, self);
		report_unmatched(&filter->only, self->has_matched, 'F');
		report_unmatched(&filter->never, self->has_matched + filter->only.count, 'N');
	}

	bool has_functions = self->has_functions;

	release(self);
	return has_functions;
}

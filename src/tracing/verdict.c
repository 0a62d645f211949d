#include "tracing/verdict.h"

#include "base/arena.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/retry.h"
#include "base/table.h"
#include "tracing/module.h"
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#define PATIENCE_SECONDS 10
#define RECENT_BITS 12
#define VERDICT_BITS 2
#define VERDICT_MASK ((1u << VERDICT_BITS) - 1)

struct known {
	struct tgpi_key key;
	uint64_t subject;
	uint64_t state; /* atomic: its generation, above its verdict */
};

/* An answer, moved to the addresses of this process. */
struct stretch {
	struct stretch *next;
	struct tgpi_filter_answer answer;
};

bool tgpi_has_filter;

static struct sockaddr_un recorder = { .sun_family = AF_UNIX };
static uint64_t generation = 1; /* atomic */
static struct tgpi_table table;
static struct known **recent; /* each stored with release; quicker than the table */

/* These need the lock. */
static struct stretch *stretches, *spare_stretches;
static bool has_given_up;

void tgpi_verdicts_start(void)
{
	static bool has_looked;

	if (!environ || __atomic_exchange_n(&has_looked, true, __ATOMIC_RELAXED))
		return;

	const char *path = secure_getenv(TGPI_FILTER_VARIABLE);
	int saved_errno = errno;

	if (!path || !*path || strlen(path) >= sizeof(recorder.sun_path))
		return;
	memcpy(recorder.sun_path, path, strlen(path));
	recent = tgpi_arena_alloc(sizeof(void *) << RECENT_BITS);
	TGPI_STORE_RELEASE(tgpi_has_filter, recent != NULL);
	errno = saved_errno;
}

static struct known *look_up(uint64_t subject)
{
	struct tgpi_key key = tgpi_key_make((const char *)&subject, sizeof(subject), 0);
	struct tgpi_key *found = tgpi_table_find(&table, &key);

	return found ? TGPI_KEY_OWNER(found, struct known, key) : NULL;
}

bool tgpi_verdict_find(uint64_t subject, enum tgpi_filter_verdict *out)
{
	struct known **slot = &recent[subject * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RECENT_BITS)];
	struct known *known = TGPI_LOAD_ACQUIRE(*slot);

	if (TGPI_UNLIKELY(!known || known->subject != subject)) {
		known = look_up(subject);
		if (!known)
			return false;
		TGPI_STORE_RELEASE(*slot, known);
	}

	uint64_t state = TGPI_LOAD(known->state);

	*out = (enum tgpi_filter_verdict)(state & VERDICT_MASK);
	return state >> VERDICT_BITS == TGPI_LOAD(generation);
}

static void remember(uint64_t subject, uint64_t verdict)
{
	struct known *known = look_up(subject);

	if (!known && (known = tgpi_arena_alloc(sizeof(*known)))) {
		known->subject = subject;
		known->key = tgpi_key_make((const char *)&known->subject, sizeof(subject), 0);
		tgpi_table_insert(&table, &known->key);
	}
	if (known)
		TGPI_STORE(known->state, generation << VERDICT_BITS | verdict);
}

/* Signals are held back, but stopping and continuing the process interrupts a wait too. */
static bool converse(int fd, const struct tgpi_filter_question *question,
		     struct tgpi_filter_answer *answer)
{
	const struct timeval patience = { .tv_sec = PATIENCE_SECONDS };
	size_t size = offsetof(struct tgpi_filter_question, name) + strlen(question->name) + 1;
	const struct sockaddr *address = (const struct sockaddr *)&recorder;

	return setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof(patience)) == 0 &&
	       setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)) == 0 &&
	       TEMP_FAILURE_RETRY(connect(fd, address, sizeof(recorder))) == 0 &&
	       send(fd, question, size, MSG_NOSIGNAL) >= 0 &&
	       TEMP_FAILURE_RETRY(recv(fd, answer, sizeof(*answer), 0)) == (long)sizeof(*answer) &&
	       answer->verdict < TGPI_FILTER_VERDICTS;
}

/* Return: false if the recorder does not answer. */
static bool ask(const struct tgpi_loaded_module *module, uint64_t subject, const char *scope,
		struct tgpi_filter_answer *answer)
{
	static struct tgpi_filter_question question; /* a signal's stack may be small */
	const char *name = scope ? scope : tgpi_module_path(module);
	struct tgpi_module_record record = { 0 };

	if (!scope)
		tgpi_module_copy_build_id(module, &record);
	question.address = subject - module->bias;
	question.is_scope = scope != NULL;
	question.build_id_size = record.build_id_size;
	memcpy(question.build_id, record.build_id, sizeof(question.build_id));
	*(char *)mempcpy(question.name, name, strnlen(name, TGPI_MAX_MODULE_PATH)) = '\0';

	int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
	bool is_answered = fd >= 0 && converse(fd, &question, answer);

	if (fd >= 0)
		close(fd);
	return is_answered;
}

static void keep_stretch(const struct tgpi_filter_answer *answer, uintptr_t bias)
{
	struct stretch *stretch =
		spare_stretches ? spare_stretches : tgpi_arena_alloc(sizeof(*stretch));

	if (!stretch)
		return;
	spare_stretches = stretch->next;
	*stretch =
		(struct stretch){ stretches,
				  { answer->start + bias, answer->end + bias, answer->verdict } };
	stretches = stretch;
}

static uint64_t decide(const struct tgpi_loaded_module *module, uint64_t subject, const char *scope)
{
	struct tgpi_filter_answer answer;

	for (const struct stretch *at = stretches; at; at = at->next)
		if (subject >= at->answer.start && subject < at->answer.end)
			return at->answer.verdict;
	has_given_up = has_given_up || !ask(module, subject, scope, &answer);
	if (has_given_up)
		return TGPI_FILTER_ANYWHERE;
	if (!scope && answer.end - answer.start > 1)
		keep_stretch(&answer, module->bias);
	return answer.verdict;
}

enum tgpi_filter_verdict tgpi_verdict_ask(uint64_t subject, const char *scope)
{
	struct tgpi_loaded_module module;
	struct tgpi_quiet_guard guard;

	if (scope || !tgpi_module_find((uintptr_t)subject, &module))
		module = (struct tgpi_loaded_module){ 0 };
	if (!tgpi_lock_quietly(&guard))
		return TGPI_FILTER_WITHIN;

	bool had_given_up = has_given_up;
	uint64_t verdict = decide(&module, subject, scope);
	bool gives_up = has_given_up && !had_given_up;

	remember(subject, verdict);
	tgpi_unlock_quietly(&guard);
	if (gives_up)
		tgpi_hook_warn(
			"tagperf record does not answer, so -F and -N will let more through.");
	return (enum tgpi_filter_verdict)verdict;
}

void tgpi_verdicts_forget(void)
{
	struct tgpi_quiet_guard guard;

	if (!TGPI_LOAD_ACQUIRE(tgpi_has_filter) || !tgpi_lock_quietly(&guard))
		return;
	TGPI_STORE(generation, generation + 1);
	while (stretches) {
		struct stretch *stretch = stretches;

		stretches = stretch->next;
		stretch->next = spare_stretches;
		spare_stretches = stretch;
	}
	tgpi_unlock_quietly(&guard);
}

/*
 * Outputs live in slots that are never freed, so a statement needs no lock to find one. Its bit
 * in a tag set, read again under the output's own lock, says that the slot is still open.
 */
#ifndef TGPI_LOG_OUTPUTS_OUTPUT_H
#define TGPI_LOG_OUTPUTS_OUTPUT_H

#include "log/outputs/layout.h"
#include "log/outputs/settings.h"
#include "log/tags/tagset.h"
#include <pthread.h>
#include <unistd.h>

#define TGPI_MAX_OUTPUTS 64

/* The standard streams are always open, in these slots and at these indexes. */
#define TGPI_SLOT_STDOUT 0u
#define TGPI_SLOT_STDERR 1u
#define TGPI_STREAMS 2u

#define TGPI_SLOT_BIT(slot) (UINT64_C(1) << (slot))

/* After a system call the CPU mispredicts the return of every frame that is open, so keep few. */
#define TGPI_SHALLOW __attribute__((always_inline)) static inline

struct tgpi_output;

/* Far above the numbers that a daemon gets back after it has closed everything. */
#define TGPI_LOWEST_DESCRIPTOR 512

/*
 * An output takes either bytes, with write and descriptor, or records, with send. The rest may be
 * NULL. All are called under the output's lock, and those that can fail return 0 or -errno.
 */
struct tgpi_output_ops {
	/* Leave in @rest what could not be written. */
	int (*write)(struct tgpi_output *output, struct tgpi_span *rest, uint64_t now_ns);
	int (*descriptor)(const struct tgpi_output *output);
	/* @line is @message laid out, with a NUL in place of the last newline. */
	int (*send)(struct tgpi_output *output, const struct tgpi_message *message,
		    struct tgpi_span line);
	/* Get ready for @settings, and correct them to what will really be in force. */
	int (*retune)(struct tgpi_output *output, struct tgpi_settings *settings,
		      struct tgpi_buffer *reason);
	/* Return: 1 if it did. */
	int (*rotate)(struct tgpi_output *output);
	void (*close)(struct tgpi_output *output);
	void (*after_fork_in_child)(struct tgpi_output *output);
};

/* What every line needs comes first, on few cache lines. */
struct tgpi_output {
	_Alignas(TGPI_CACHE_LINE) pthread_mutex_t mutex;
	const struct tgpi_output_ops *ops;
	unsigned int slot;
	bool configured; /* an option has named it, so its output options are settled */
	bool complained;
	bool never_waits;	       /* atomic: it drops lines rather than hold up the host */
	bool torn;		       /* a failed write left a line unfinished */
	bool color_allowed;	       /* by the environment, when the settings were adopted */
	bool seeks_terminal;	       /* its colour lasts for as long as it writes to one */
	bool is_regular_file;	       /* when lines were last offered to it */
	struct tgpi_file *file;	       /* NULL unless it is one */
	uint64_t room;		       /* bytes until it rotates */
	struct tgpi_buffer pending;    /* buffered lines */
	struct tgpi_settings settings; /* changed only while configuring, and under the mutex */
	struct tgpi_layout layout;
	const char *name;	   /* "stdout", or "file=" and the name as it was given */
	struct tgpi_target target; /* its name lasts as long as the output */
};

void tgpi_outputs_start(void);
void tgpi_outputs_after_fork_in_child(void);

/*
 * The list of open outputs, in the order of "#N". Changing it takes the lock of base/lock.h, and
 * only while configuring; either is enough to read it.
 */
size_t tgpi_output_count(void);
struct tgpi_output *tgpi_output_at(size_t index);
void tgpi_output_list(struct tgpi_output *output);
void tgpi_output_unlist(struct tgpi_output *output);

/* Return: an output that is not listed, in its first state, or NULL. Only while configuring. */
struct tgpi_output *tgpi_output_claim(void);

/*
 * Close an output that no tag set leads to. It waits for a write that is under way. If a hurried
 * thread gives that up, the slot cannot be claimed until tgpi_outputs_finish_closing() finds it
 * idle.
 */
void tgpi_output_close(struct tgpi_output *output);
void tgpi_outputs_finish_closing(void);

/* Keep the name of @target in @storage, which has room for it and its type. */
void tgpi_output_set_name(struct tgpi_output *output, const struct tgpi_target *target,
			  char *storage);

/* Put @settings in force, under the lock or before anything leads to @output. */
void tgpi_output_adopt(struct tgpi_output *output, const struct tgpi_settings *settings);

/* Whether adopting @settings would change nothing. Only while configuring. */
bool tgpi_output_has(const struct tgpi_output *output, const struct tgpi_settings *settings);

struct tgpi_output *tgpi_output_in_slot(unsigned int slot);

/* The slots that are so. They may change at any time. */
uint64_t tgpi_outputs_listed(void);
uint64_t tgpi_outputs_buffered(void);
uint64_t tgpi_outputs_in_json(void);

/* Take the output's lock. The caller has entered a guard, and holds no lock of base/lock.h. */
void tgpi_output_enter(struct tgpi_output *output);
void tgpi_output_leave(struct tgpi_output *output);

/* The same from any state, and by a @deadline of CLOCK_REALTIME if there is one. */
bool tgpi_output_try_enter(struct tgpi_output *output, const struct timespec *deadline);

/* While it is in a @hurry, this thread's tgpi_output_try_enter() always has a short deadline. */
void tgpi_outputs_hurry(bool hurry);

/* To change @output: take its lock and write its buffer. Return: false if hurried and it is stuck.
 */
bool tgpi_output_enter_flushed(struct tgpi_output *output);

/* Bracket a call of the host's, which may log to any output that does not call the host. */
void tgpi_outputs_call_host(bool calling);

/* Under the lock. A stream gets no second look: a warning may be on its way to the other one. */
static inline bool tgpi_output_takes(const struct tgpi_output *output,
				     const struct tgpi_message *message)
{
	return output->slot < TGPI_STREAMS ||
	       tgpi_tagset_outputs(message->tagset, message->level) & TGPI_SLOT_BIT(output->slot);
}

/*
 * Under the lock: add @message to the pending lines, or send it if @output takes records.
 * Return: false if there is no memory.
 */
bool tgpi_output_queue(struct tgpi_output *output, const struct tgpi_message *message);

/* Count @message as lost. */
void tgpi_outputs_drop(const struct tgpi_message *message);

/* Whether this thread is inside an output's lock: interrupted there, or in a callback. */
bool tgpi_outputs_entered(void);

/* Whether this thread is in a callback's own code, and has interrupted no write from there. */
bool tgpi_outputs_in_callback(void);

/* For tgpi_output_write_to(). @rest is what is left of @length bytes. */
int tgpi_output_write_rest(struct tgpi_output *output, int fd, struct tgpi_span *rest,
			   size_t length, bool may_signal);

/* For the ops: write to @fd as tgpi_write_all() does, first ending a line that was torn. */
TGPI_SHALLOW int tgpi_output_write_to(struct tgpi_output *output, int fd, struct tgpi_span *rest,
				      bool may_signal)
{
	size_t length = rest->length;
	ssize_t written = may_signal || output->torn ? 0 : write(fd, rest->text, length);

	if (TGPI_LIKELY(written > 0)) {
		*rest = (struct tgpi_span){ rest->text + written, length - (size_t)written };
		if (TGPI_LIKELY(!rest->length))
			return 0;
	}
	return tgpi_output_write_rest(output, fd, rest, length, may_signal);
}

/* For the ops: say on stderr that @action failed, unless the output has complained before. */
void tgpi_output_complain(struct tgpi_output *output, const char *action, int error);

#endif

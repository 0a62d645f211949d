/*
 * Outputs live in slots that are never freed, so a statement needs no lock to find one. Its bit
 * in a tag set, read again under the output's own lock, says that the slot is still open.
 */
#ifndef TGPI_LOG_OUTPUTS_OUTPUT_H
#define TGPI_LOG_OUTPUTS_OUTPUT_H

#include "log/outputs/layout.h"
#include "log/outputs/settings.h"
#include <pthread.h>

#define TGPI_MAX_OUTPUTS 64

/* The standard streams are always open, in these slots and at these indexes. */
#define TGPI_SLOT_STDOUT 0u
#define TGPI_SLOT_STDERR 1u
#define TGPI_STREAMS 2u

#define TGPI_SLOT_BIT(slot) (UINT64_C(1) << (slot))

struct tgpi_output;

/* All but write may be NULL. */
struct tgpi_output_ops {
	/* Write @lines, made from @message, under the output's lock. Return: 0 or -errno. */
	int (*write)(struct tgpi_output *output, const struct tgpi_message *message,
		     struct tgpi_span lines);
	void (*close)(struct tgpi_output *output);
	void (*after_fork_in_child)(struct tgpi_output *output);
};

struct tgpi_output {
	_Alignas(TGPI_CACHE_LINE) pthread_mutex_t mutex;
	const struct tgpi_output_ops *ops;
	const char *name;	   /* "stdout", or "file=" and the name as it was given */
	struct tgpi_target target; /* its name lasts as long as the output */
	struct tgpi_settings settings;
	unsigned int slot;
	bool configured; /* an option has named it, so its output options are settled */
	bool complained;
	bool torn; /* a failed write left a line unfinished */
	struct tgpi_layout layout;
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

/* Close an output that no tag set leads to. It waits for a write that is under way. */
void tgpi_output_close(struct tgpi_output *output);

/* Write @message to the outputs in @slots. The caller has entered a guard. */
void tgpi_outputs_write(uint64_t slots, const struct tgpi_message *message);

/* Count @message as lost. */
void tgpi_outputs_drop(const struct tgpi_message *message);

/* Whether this thread is inside an output's lock, and so has been interrupted there. */
bool tgpi_outputs_entered(void);

/* For the ops: write to @fd as tgpi_write_all() does, first ending a line that was torn. */
int tgpi_output_write_to(struct tgpi_output *output, int fd, struct tgpi_span lines,
			 bool may_signal);

/* For the ops: say on stderr that @action failed, unless the output has complained before. */
void tgpi_output_complain(struct tgpi_output *output, const char *action, int error);

#endif

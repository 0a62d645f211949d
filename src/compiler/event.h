/* Compiler events, on their way from the API to the journal and the log. */
#ifndef TGPI_COMPILER_EVENT_H
#define TGPI_COMPILER_EVENT_H

#include <tagperf/compiler.h>

#define TGPI_PHASE_TAGS "compiler+phase"
#define TGPI_INLINING_TAGS "compiler+inlining"
#define TGPI_SOURCE_TAGS "compiler+source"

/* The words of a compilation's private_. Both are atomic. */
enum {
	TGPI_RECORDED_IN,   /* the generation of the journal that has its record */
	TGPI_NEXT_INLINING, /* the id of its next success */
};

struct tgpi_ended_phase {
	const char *name;
	uint32_t level;
	uint64_t start_ticks;
	uint64_t ticks;
};

struct tgpi_decision {
	int64_t id; /* TGP_INLINING_NONE for a refusal */
	int64_t parent;
	int64_t position;
	const char *caller;
	const char *callee;
	const char *reason;
	const struct tgp_source *source; /* checked, or NULL */
};

static inline const char *tgpi_text_or_empty(const char *text)
{
	return text ? text : "";
}

/* Return: whether the caller's @compilation can be used. If not, the first time gets a warning. */
bool tgpi_compilation_check(const struct tgp_compilation *compilation);

#endif

/* The names of counters and timers: segments of [A-Za-z0-9_] with dots between them. */
#ifndef TGPI_BASE_NAME_H
#define TGPI_BASE_NAME_H

#include <stdbool.h>
#include <tagperf/snapshot.h>

static inline bool tgpi_name_character(char c)
{
	return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
	       c == '_';
}

/* Return: what is wrong with @name, or NULL if nothing is. */
const char *tgpi_name_fault(const char *name);

/* Return: "counter", "gauge", "string" or "timer". */
const char *tgpi_kind_name(enum tgp_kind kind);

/* "" for TGP_UNIT_NONE. */
const char *tgpi_unit_name(enum tgp_unit unit);
const char *tgpi_state_name(enum tgp_state state);

#endif

/* The levels. Ranks number them from 0, for error, to 4, for trace. */
#ifndef TGPI_LOG_TAGS_LEVEL_H
#define TGPI_LOG_TAGS_LEVEL_H

#include <tagperf/log.h>

#define TGPI_LEVEL_STEP 10
#define TGPI_RANKS 5

static inline bool tgpi_level_is_valid(int level)
{
	return level > TGP_LEVEL_OFF && level <= TGP_LEVEL_TRACE;
}

/* A valid number between two levels counts as the more verbose one, as it does in the macros. */
static inline int tgpi_level_rank(int level)
{
	return (level - 1) / TGPI_LEVEL_STEP;
}

static inline int tgpi_rank_level(int rank)
{
	return (rank + 1) * TGPI_LEVEL_STEP;
}

/* @level is valid or TGP_LEVEL_OFF. */
static inline const char *tgpi_level_name(int level)
{
	/* Each can be copied as one 8-byte word. */
	static const char names[TGPI_RANKS + 1][8] = { "error", "warning", "info",
						       "debug", "trace",   "off" };

	return names[level == TGP_LEVEL_OFF ? TGPI_RANKS : tgpi_level_rank(level)];
}

/* For a level that was read from a file. */
static inline const char *tgpi_level_name_or_unknown(int level)
{
	return tgpi_level_is_valid(level) ? tgpi_level_name(level) : "unknown";
}

#endif

/*
 * How a traced process asks tagperf record what -F and -N make of a function or scope. Each
 * connection to the SOCK_SEQPACKET socket carries one question and its answer.
 */
#ifndef TGPI_BASE_FILTER_FORMAT_H
#define TGPI_BASE_FILTER_FORMAT_H

#include "base/trace_format.h"

/* In the environment: the socket's path. */
#define TGPI_FILTER_VARIABLE "TAGPERF_FILTER_SOCKET"

enum tgpi_filter_verdict {
	TGPI_FILTER_WITHIN, /* traced only inside a call that is */
	TGPI_FILTER_ANYWHERE,
	TGPI_FILTER_NEVER, /* and neither is anything inside it */
	TGPI_FILTER_VERDICTS,
};

/* It is sent up to the NUL of its name. */
struct tgpi_filter_question {
	uint64_t address; /* as in the module's file */
	uint32_t is_scope;
	uint32_t build_id_size;
	uint8_t build_id[TGPI_MAX_BUILD_ID];
	char name[TGPI_MAX_MODULE_PATH + 1]; /* the module's path, or the scope's name */
};

/* The verdict holds for all these addresses, so a module takes few questions. */
struct tgpi_filter_answer {
	uint64_t start;
	uint64_t end;
	uint64_t verdict;
};

#endif

/* One request and its answer. The first refusal stands, and later ones are ignored. */
#ifndef TAGPERF_SERVE_REQUEST_H
#define TAGPERF_SERVE_REQUEST_H

#include "base/compiler.h"
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define MAX_PARAMETERS 16

enum status {
	STATUS_BAD_REQUEST = 400,
	STATUS_FORBIDDEN = 403,
	STATUS_NOT_FOUND = 404,
	STATUS_BAD_METHOD = 405,
	STATUS_GONE = 410,
	STATUS_FAILED = 500,
	STATUS_BUSY = 503,
};

struct request {
	size_t parameter_count;
	struct parameter {
		const char *name;
		const char *value;
		bool is_read;
	} parameters[MAX_PARAMETERS];

	FILE *body;
	uint64_t sample; /* which one the body is from, or 0 */
	char *refusal;	 /* if this is set, it is sent in place of the body */
	enum status status;
};

void request_refuse(struct request *request, enum status status, const char *format, ...)
	TGPI_PRINTF(3, 4);

/* Refuse with status 500 if @rc is -errno. */
void request_require(struct request *request, int rc);

/* The texts are not copied. */
void request_add_parameter(struct request *request, const char *name, const char *value);

/* Each gives @absent, or NULL, or the first choice, if the parameter is missing or refused. */
const char *request_text(struct request *request, const char *name);
uint64_t request_number(struct request *request, const char *name, uint64_t max, uint64_t absent);
unsigned int request_choice(struct request *request, const char *name, const char *const *choices);

/* Refuse any parameter that has not been read. Return: whether nothing has been refused. */
bool request_is_sound(struct request *request);

#endif

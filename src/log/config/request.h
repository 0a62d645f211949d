/* An option, parsed. Its spans point into the option's text, and parsing changes nothing. */
#ifndef TGPI_LOG_CONFIG_REQUEST_H
#define TGPI_LOG_CONFIG_REQUEST_H

#include "log/outputs/target.h"

struct tgpi_fields {
	struct tgpi_span selections;
	struct tgpi_span output;
	struct tgpi_span decorators;
	struct tgpi_span settings;
	struct tgpi_span excess;
};

struct tgpi_request {
	struct tgpi_span selections; /* valid, and never empty */
	struct tgpi_target target;
	unsigned int decorators; /* ask tgpi_request_decorators() */
	bool decorators_given;
	struct tgpi_span settings; /* not parsed, since an output that exists ignores them */
};

/* Cut the text after "-Xlog:" at the colons outside quotes. Return: 0 or -EINVAL. */
int tgpi_fields_split(struct tgpi_span text, struct tgpi_fields *out, struct tgpi_buffer *reason);

/* With @known_only, a tag that no tag set has is an error. Return: 0 or -EINVAL. */
int tgpi_request_parse(const struct tgpi_fields *fields, bool known_only, struct tgpi_request *out,
		       struct tgpi_buffer *reason);

/* The default depends on the @target that the request turns out to mean. */
unsigned int tgpi_request_decorators(const struct tgpi_request *request,
				     const struct tgpi_target *target);

#endif

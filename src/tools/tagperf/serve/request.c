#include "tools/tagperf/serve/request.h"

#include "tools/common/usage.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void request_refuse(struct request *request, enum status status, const char *format, ...)
{
	va_list arguments;

	if (request->refusal)
		return;
	va_start(arguments, format);
	if (vasprintf(&request->refusal, format, arguments) < 0)
		allocated(NULL);
	va_end(arguments);
	request->status = status;
}

void request_require(struct request *request, int rc)
{
	if (rc < 0)
		request_refuse(request, STATUS_FAILED, "%s.", strerror(-rc));
}

static struct parameter *find(struct request *request, const char *name)
{
	for (size_t i = 0; i < request->parameter_count; i++)
		if (strcmp(request->parameters[i].name, name) == 0)
			return &request->parameters[i];
	return NULL;
}

void request_add_parameter(struct request *request, const char *name, const char *value)
{
	if (find(request, name))
		request_refuse(request, STATUS_BAD_REQUEST, "The parameter '%s' is repeated.",
			       name);
	else if (request->parameter_count == MAX_PARAMETERS)
		request_refuse(request, STATUS_BAD_REQUEST, "There are too many parameters.");
	else
		request->parameters[request->parameter_count++] =
			(struct parameter){ .name = name, .value = value };
}

const char *request_text(struct request *request, const char *name)
{
	struct parameter *parameter = find(request, name);

	if (!parameter)
		return NULL;
	parameter->is_read = true;
	return parameter->value;
}

uint64_t request_number(struct request *request, const char *name, uint64_t max, uint64_t absent)
{
	const char *text = request_text(request, name);

	if (!text)
		return absent;

	uint64_t number = number_in(text, "", max);

	if (number || strcmp(text, "0") == 0)
		return number;
	request_refuse(request, STATUS_BAD_REQUEST,
		       "The parameter '%s' takes a whole number up to %" PRIu64 ", not '%s'.", name,
		       max, text);
	return absent;
}

unsigned int request_choice(struct request *request, const char *name, const char *const *choices)
{
	const char *text = request_text(request, name);
	char list[128] = "";

	for (unsigned int i = 0; choices[i]; i++) {
		size_t length = strlen(list);

		if (!text || strcmp(text, choices[i]) == 0)
			return i;
		snprintf(list + length, sizeof(list) - length, "%s%s", i ? "|" : "", choices[i]);
	}
	request_refuse(request, STATUS_BAD_REQUEST, "The parameter '%s' takes %s, not '%s'.", name,
		       list, text);
	return 0;
}

bool request_is_sound(struct request *request)
{
	for (size_t i = 0; i < request->parameter_count; i++)
		if (!request->parameters[i].is_read)
			request_refuse(request, STATUS_BAD_REQUEST,
				       "This document has no parameter '%s'.",
				       request->parameters[i].name);
	return !request->refusal;
}

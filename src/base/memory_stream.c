#include "base/memory_stream.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct memory {
	char **bytes;
	size_t *size;
	size_t capacity;
	bool failed;
};

static bool reserve(struct memory *memory, size_t needed)
{
	if (needed <= memory->capacity)
		return true;

	size_t capacity = needed > 2 * memory->capacity ? needed : 2 * memory->capacity;
	char *bytes = realloc(*memory->bytes, capacity);

	if (!bytes)
		return false;
	*memory->bytes = bytes;
	memory->capacity = capacity;
	return true;
}

static ssize_t append(void *cookie, const char *bytes, size_t size)
{
	struct memory *memory = cookie;

	memory->failed = memory->failed || !reserve(memory, *memory->size + size + 1);
	if (memory->failed)
		return 0;
	if (size)
		memcpy(*memory->bytes + *memory->size, bytes, size);
	*memory->size += size;
	(*memory->bytes)[*memory->size] = '\0';
	return (ssize_t)size;
}

static int finish(void *cookie)
{
	struct memory *memory = cookie;

	append(memory, "", 0);

	bool failed = memory->failed;

	free(memory);
	if (failed)
		errno = ENOMEM;
	return failed ? EOF : 0;
}

FILE *tgpi_memory_stream(char **bytes, size_t *size)
{
	static const cookie_io_functions_t functions = { .write = append, .close = finish };
	struct memory *memory = malloc(sizeof(*memory));
	FILE *stream = memory ? fopencookie(memory, "w", functions) : NULL;

	*bytes = NULL;
	*size = 0;
	if (stream)
		*memory = (struct memory){ .bytes = bytes, .size = size };
	else
		free(memory);
	return stream;
}

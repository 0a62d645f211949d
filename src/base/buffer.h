/* Text that starts on the stack and moves to mapped memory, never to the host's allocator. */
#ifndef TGPI_BASE_BUFFER_H
#define TGPI_BASE_BUFFER_H

#include "base/compiler.h"
#include <string.h>

struct tgpi_buffer {
	char *bytes; /* not terminated */
	size_t length;
	size_t capacity;
	bool mapped;
	bool failed; /* something is missing from it, for want of memory */
};

/* Declare the buffer @name with @size bytes of stack. It is released at the end of the block. */
#define TGPI_BUFFER(name, size) \
	_Alignas(void *) char name##_stack[size]; \
	__attribute__((cleanup(tgpi_buffer_release))) struct tgpi_buffer name = { \
		.bytes = name##_stack, .capacity = (size) \
	}

/* All of these keep errno. */
void tgpi_buffer_release(struct tgpi_buffer *buffer);
bool tgpi_buffer_grow(struct tgpi_buffer *buffer, size_t extra);

/* Return: room for @extra bytes at the end, which the caller adds to the length, or NULL. */
static inline char *tgpi_buffer_reserve(struct tgpi_buffer *buffer, size_t extra)
{
	if (TGPI_UNLIKELY(extra > buffer->capacity - buffer->length) &&
	    !tgpi_buffer_grow(buffer, extra))
		return NULL;
	return buffer->bytes + buffer->length;
}

static inline void tgpi_buffer_add(struct tgpi_buffer *buffer, const void *bytes, size_t length)
{
	char *end = tgpi_buffer_reserve(buffer, length);

	if (end) {
		memcpy(end, bytes, length);
		buffer->length += length;
	}
}

static inline void tgpi_buffer_add_text(struct tgpi_buffer *buffer, const char *text)
{
	tgpi_buffer_add(buffer, text, strlen(text));
}

/* Add all of a user's @text, as base/text.h escapes it. */
void tgpi_buffer_add_escaped(struct tgpi_buffer *buffer, const char *text);

/*
 * Add at most @limit bytes, formatted in the C locale. A NUL follows them, outside the length.
 * Return: the length of the whole text, or -1 if printf() refuses the format or an argument.
 */
int tgpi_buffer_vprintf(struct tgpi_buffer *buffer, size_t limit, const char *format,
			va_list arguments) TGPI_PRINTF(3, 0);
void tgpi_buffer_printf(struct tgpi_buffer *buffer, const char *format, ...) TGPI_PRINTF(2, 3);

/* Add a line that says why an option is refused. Return: -@error, which is also what %m shows. */
int tgpi_refuse(struct tgpi_buffer *reason, int error, const char *format, ...) TGPI_PRINTF(3, 4);

#endif

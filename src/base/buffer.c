#include "base/buffer.h"

#include "base/text.h"
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <sys/mman.h>

#define MAPPING_STEP ((size_t)64 << 10)

void tgpi_buffer_release(struct tgpi_buffer *buffer)
{
	if (buffer->mapped) {
		int saved_errno = errno;

		munmap(buffer->bytes, buffer->capacity);
		errno = saved_errno;
	}
}

bool tgpi_buffer_grow(struct tgpi_buffer *buffer, size_t extra)
{
	int saved_errno = errno;
	size_t capacity = TGPI_ROUND_UP(2 * buffer->length + extra, MAPPING_STEP);
	char *bytes = buffer->failed ? MAP_FAILED
				     : mmap(NULL, capacity, PROT_READ | PROT_WRITE,
					    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	errno = saved_errno;
	if (bytes == MAP_FAILED) {
		buffer->failed = true;
		return false;
	}
	memcpy(bytes, buffer->bytes, buffer->length);
	tgpi_buffer_release(buffer);
	buffer->bytes = bytes;
	buffer->capacity = capacity;
	buffer->mapped = true;
	return true;
}

void tgpi_buffer_add_escaped(struct tgpi_buffer *buffer, const char *text)
{
	size_t size = TGPI_ESCAPED_SIZE(strlen(text));
	char *end = tgpi_buffer_reserve(buffer, size);

	if (end)
		buffer->length += strlen(tgpi_text_escape(end, size, text));
}

/* The C library keeps this one in static memory, so asking for it allocates nothing. */
static locale_t c_locale(void)
{
	static locale_t cached;
	locale_t locale = TGPI_LOAD_ACQUIRE(cached);

	if (!locale) {
		locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
		TGPI_STORE_RELEASE(cached, locale);
	}
	return locale;
}

/* A zero @locale leaves the thread's own in place. */
TGPI_PRINTF(4, 0)
static int format_in(locale_t locale, char *out, size_t size, const char *format, va_list arguments)
{
	int saved_errno = errno;
	locale_t previous = uselocale(locale);
	va_list copy;

	va_copy(copy, arguments);

	int length = vsnprintf(out, size, format, copy);

	va_end(copy);
	uselocale(previous);
	errno = saved_errno;
	return length;
}

int tgpi_buffer_vprintf(struct tgpi_buffer *buffer, size_t limit, const char *format,
			va_list arguments)
{
	locale_t locale = c_locale();
	char *end = buffer->bytes + buffer->length;
	size_t room = buffer->capacity - buffer->length;
	int length = format_in(locale, end, room, format, arguments);

	if (length < 0) {
		/* Only the host's locale can encode the wide characters of %ls. */
		locale = (locale_t)0;
		length = format_in(locale, end, room, format, arguments);
	}
	if (length < 0)
		return -1;

	size_t kept = (size_t)length < limit ? (size_t)length : limit;

	if (kept >= room) {
		end = tgpi_buffer_reserve(buffer, kept + 1);
		if (!end)
			return length;
		format_in(locale, end, kept + 1, format, arguments);
	}
	end[kept] = '\0';
	buffer->length += kept;
	return length;
}

void tgpi_buffer_printf(struct tgpi_buffer *buffer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	tgpi_buffer_vprintf(buffer, INT_MAX, format, arguments);
	va_end(arguments);
}

int tgpi_refuse(struct tgpi_buffer *reason, int error, const char *format, ...)
{
	int saved_errno = errno;
	va_list arguments;

	errno = error;
	va_start(arguments, format);
	tgpi_buffer_vprintf(reason, INT_MAX, format, arguments);
	va_end(arguments);
	tgpi_buffer_add_text(reason, "\n");
	errno = saved_errno;
	return -error;
}

#include "symbols/texts.h"

#include "base/buffer.h"
#include <ctype.h>
#include <stdlib.h>

#define DEMANGLE_NO_MEMORY (-1)

/* From the Itanium C++ ABI, whose header is not for C. */
char *demangle(const char *name, char *buffer, size_t *size, int *status) __asm__("__cxa_demangle");

void *tgpi_store_alloc(struct tgpi_store *store, size_t count, size_t size)
{
	void *memory = tgpi_pool_alloc(&store->pool, count, size);

	store->has_failed |= !memory;
	return memory;
}

static const char *copy(struct tgpi_store *store, const char *text, size_t length)
{
	char *memory = tgpi_store_alloc(store, length + 1, 1);

	return memory ? memcpy(memory, text, length) : "";
}

const char *tgpi_store_printf(struct tgpi_store *store, const char *format, ...)
{
	TGPI_BUFFER(text, 512);
	va_list arguments;

	va_start(arguments, format);
	tgpi_buffer_vprintf(&text, INT32_MAX, format, arguments);
	va_end(arguments);
	store->has_failed |= text.failed;
	return copy(store, text.bytes, text.length);
}

static bool starts_clone_suffix(const char *text)
{
	static const char *const words[] = { "part",	 "isra", "constprop",  "cold",
					     "lto_priv", "llvm", "localalias", "__uniq" };
	size_t length = strcspn(text, ".");

	for (size_t i = 0; i < sizeof(words) / sizeof(*words); i++)
		if (strlen(words[i]) == length && memcmp(words[i], text, length) == 0)
			return true;
	return isdigit((unsigned char)*text);
}

static size_t length_without_suffixes(const char *symbol)
{
	size_t length = strcspn(symbol, ".@");

	while (symbol[length] == '.' && !(length && starts_clone_suffix(symbol + length + 1)))
		length += 1 + strcspn(symbol + length + 1, ".@");
	return length;
}

const char *tgpi_source_name(struct tgpi_store *store, const char *symbol)
{
	const char *name = copy(store, symbol, length_without_suffixes(symbol));
	int status = 0;
	/* It takes types too, and would turn a C function "f" into "float". */
	char *demangled = strncmp(name, "_Z", 2) == 0 ? demangle(name, NULL, NULL, &status) : NULL;

	if (demangled)
		name = copy(store, demangled, strlen(demangled));
	free(demangled);
	store->has_failed |= status == DEMANGLE_NO_MEMORY;
	return name;
}

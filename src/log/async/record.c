#include "log/async/record.h"

#include <errno.h>
#include <sys/mman.h>

#define MAPPED_BUDGET ((size_t)16 << 20)

static size_t mapped_bytes; /* atomic */

static size_t level_count(const struct tgpi_message *message)
{
	return message->levels ? tgpi_message_line_count(message) : 0;
}

static size_t file_size(const struct tgpi_message *message)
{
	return message->file ? strlen(message->file) + 1 : 0;
}

size_t tgpi_message_payload_size(const struct tgpi_message *message)
{
	return message->text.length + 1 + message->fields.length + level_count(message) +
	       file_size(message);
}

/* Return: the copy, or NULL for what was NULL. */
static const void *move_to(char **payload, const void *bytes, size_t size)
{
	if (!bytes)
		return NULL;
	*payload += size;
	return memcpy(*payload - size, bytes, size);
}

void tgpi_message_copy(struct tgpi_message *copy, const struct tgpi_message *message, char *payload)
{
	*copy = *message;
	copy->text.text = move_to(&payload, message->text.text, message->text.length);
	*payload++ = '\0';
	copy->fields.text = move_to(&payload, message->fields.text, message->fields.length);
	copy->levels = move_to(&payload, message->levels, level_count(message));
	copy->file = move_to(&payload, message->file, file_size(message));
}

void *tgpi_payload_map(size_t size)
{
	size_t before = TGPI_FETCH_ADD(mapped_bytes, size);
	void *mapping = MAP_FAILED;

	/* One payload always fits, however long a batch is. */
	errno = EAGAIN;
	if (before == 0 || before + size <= MAPPED_BUDGET)
		mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			       0);
	if (mapping != MAP_FAILED)
		return mapping;
	TGPI_FETCH_ADD(mapped_bytes, -size);
	return NULL;
}

void tgpi_payload_unmap(void *mapping, size_t size)
{
	munmap(mapping, size);
	TGPI_FETCH_ADD(mapped_bytes, -size);
}

void tgpi_payloads_after_fork_in_child(void)
{
	mapped_bytes = 0;
}

#include "log/statements/site_statement.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/table.h"

/* Found by content, so a plugin that is loaded again and again takes no more memory. */
struct kept_statement {
	struct tgpi_statement statement;
	struct tgpi_key key;
	char bytes[]; /* the file, the format, the tag set and the line */
};

static struct tgpi_table kept_statements;

static const struct tgpi_statement *find_or_keep(const struct tgpi_key *key,
						 const struct tgpi_origin *origin)
{
	struct tgpi_key *found = tgpi_table_find(&kept_statements, key);

	if (found)
		return &TGPI_KEY_OWNER(found, struct kept_statement, key)->statement;

	struct kept_statement *kept = tgpi_arena_alloc(sizeof(*kept) + key->length);

	if (!kept)
		return NULL;
	kept->key = *key;
	kept->key.bytes = memcpy(kept->bytes, key->bytes, key->length);

	const char *format = kept->bytes + strlen(kept->bytes) + 1;

	kept->statement = (struct tgpi_statement){ .format = tgpi_format_parse(format),
						   .tagset = origin->tagset,
						   .format_text = format,
						   .file = kept->bytes,
						   .line = origin->line };
	tgpi_table_insert(&kept_statements, &kept->key);
	return &kept->statement;
}

TGPI_COLD const struct tgpi_statement *tgpi_site_statement_bind(struct tgp_log_site_ *site,
								const struct tgpi_origin *origin,
								const char *format)
{
	TGPI_BUFFER(bytes, 512);
	struct tgpi_guard guard;

	tgpi_buffer_add(&bytes, origin->file, strlen(origin->file) + 1);
	tgpi_buffer_add(&bytes, format, strlen(format) + 1);
	tgpi_buffer_add(&bytes, &origin->tagset, sizeof(void *));
	tgpi_buffer_add(&bytes, &origin->line, sizeof(origin->line));
	if (bytes.failed || !origin->tagset || !tgpi_lock(&guard))
		return NULL;

	struct tgpi_key key = tgpi_key_make(bytes.bytes, bytes.length, 0);
	const struct tgpi_statement *statement = find_or_keep(&key, origin);

	tgpi_unlock(&guard);
	TGPI_STORE_RELEASE(site->statement_, statement);
	return statement;
}

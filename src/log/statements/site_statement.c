#include "log/statements/site_statement.h"

#include "base/arena.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/table.h"
#include "log/async/capture.h"

/* Found by content, so a plugin that is loaded again and again takes no more memory. */
struct kept_statement {
	struct tgpi_statement statement;
	struct tgpi_key key;
	char bytes[]; /* the file, the format, the tag set and the line */
};

static struct tgpi_table kept_statements;

static struct kept_statement *keep(const struct tgpi_key *key, const struct tgpi_origin *origin)
{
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
	return kept;
}

/* From inside the lock, a statement is kept for this site alone. */
static struct kept_statement *find_or_keep(const struct tgpi_key *key,
					   const struct tgpi_origin *origin)
{
	struct tgpi_guard guard;
	bool locked = tgpi_lock(&guard);
	struct tgpi_key *found = tgpi_table_find(&kept_statements, key);
	struct kept_statement *kept =
		found ? TGPI_KEY_OWNER(found, struct kept_statement, key) : keep(key, origin);

	if (locked && kept && !found)
		tgpi_table_insert(&kept_statements, &kept->key);
	if (locked)
		tgpi_unlock(&guard);
	return kept;
}

TGPI_COLD const struct tgpi_statement *tgpi_site_statement_bind(struct tgp_log_site_ *site,
								const struct tgpi_origin *origin,
								const char *format)
{
	TGPI_BUFFER(bytes, 512);
	int saved_errno = errno;

	tgpi_buffer_add(&bytes, origin->file, strlen(origin->file) + 1);
	tgpi_buffer_add(&bytes, format, strlen(format) + 1);
	tgpi_buffer_add(&bytes, &origin->tagset, sizeof(void *));
	tgpi_buffer_add(&bytes, &origin->line, sizeof(origin->line));
	if (bytes.failed || !origin->tagset)
		return NULL;

	struct tgpi_key key = tgpi_key_make(bytes.bytes, bytes.length, 0);
	const struct kept_statement *kept = find_or_keep(&key, origin);

	errno = saved_errno;
	if (!kept)
		return NULL;
	TGPI_STORE_RELEASE(site->statement_, &kept->statement);
	return &kept->statement;
}

bool tgp_log_prepare_(struct tgp_log_site_ *site, int level, const char *tags, const char *file,
		      int line, const char *format)
{
	if (!tgp_log_check_(site, level, tags))
		return false;
	if (TGPI_LOAD_ACQUIRE(site->prepared_))
		return true;

	struct tgpi_origin origin = tgpi_origin_of(site, level, file, line);
	const struct tgpi_statement *statement = tgpi_site_statement_bind(site, &origin, format);

	if (!statement) {
		tgpi_region_count_loss(TGPI_LOSS_LOG_LINES, 1);
		return false;
	}
	/* Only the first level stays, so a shape that a statement has read never changes. */
	__atomic_compare_exchange_n(&site->shape_, &(uint32_t){ 0 },
				    tgpi_shape_of(statement->format, level), false,
				    __ATOMIC_RELAXED, __ATOMIC_RELAXED);
	TGPI_STORE_RELEASE(site->prepared_, 1);
	return true;
}

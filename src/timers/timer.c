/* Finding the timer of a scope: by its name, its title or its place in the source. */
#include "base/name.h"
#include "counters/entry.h"
#include "timers/histogram.h"
#include <errno.h>
#include <string.h>
#include <tagperf/timers.h>

/* A byte longer than the limit, so that a name that is too long is refused and not cut. */
struct derived_name {
	char text[TGPI_MAX_NAME + 2];
	size_t length;
};

static void append_character(struct derived_name *name, char c)
{
	if (name->length <= TGPI_MAX_NAME)
		name->text[name->length++] = c;
}

static void append_segment(struct derived_name *name, const char *text, size_t length)
{
	for (size_t i = 0; i < length; i++)
		append_character(name, (char)(tgpi_name_character(text[i]) ? text[i] : '_'));
}

static void append_hash(struct derived_name *name, const char *text)
{
	uint32_t hash = tgpi_key_make(text, strlen(text), 0).hash;

	append_character(name, '_');
	for (int shift = 28; shift >= 0; shift -= 4)
		append_character(name, "0123456789abcdef"[hash >> shift & 0xf]);
}

int tgp_timer_register(const char *name, const char *description, struct tgp_timer **out)
{
	struct tgpi_entry *entry;
	int rc = tgpi_entry_register(name, TGP_KIND_TIMER, TGP_UNIT_NONE, description, &entry);

	if (rc == 0 && tgpi_histogram_is_chosen(entry) && tgpi_histogram_enable(entry) == -EDEADLK)
		return -EDEADLK;
	if (rc == 0 && out)
		*out = (struct tgp_timer *)entry;
	return rc;
}

int tgp_timer_enable_histogram(struct tgp_timer *timer)
{
	return timer ? tgpi_histogram_enable((struct tgpi_entry *)timer) : -EINVAL;
}

/* A site that could not opt in stays unbound, so that its next call tries again. */
static struct tgp_timer *bind_site(struct tgp_timer **site, const char *name, bool with_histogram)
{
	struct tgpi_entry *entry = tgpi_entry_bind(name, TGP_KIND_TIMER);

	if (!entry)
		return NULL;
	with_histogram = with_histogram || tgpi_histogram_is_chosen(entry);
	if (!with_histogram || tgpi_histogram_enable(entry) != -EDEADLK)
		TGPI_STORE_RELEASE(*site, (struct tgp_timer *)entry);
	return (struct tgp_timer *)entry;
}

static struct tgp_timer *bind_named(struct tgp_timer **site, const char *name, const char *file,
				    const char *function, bool with_histogram)
{
	struct derived_name derived = { 0 };

	if (!*name) {
		const char *slash = strrchr(file, '/');
		const char *stem = slash ? slash + 1 : file;
		const char *dot = strrchr(stem, '.');

		append_segment(&derived, stem,
			       dot && dot > stem ? (size_t)(dot - stem) : strlen(stem));
		append_character(&derived, '.');
		append_segment(&derived, function, strlen(function));
		name = derived.text;
	}
	return bind_site(site, name, with_histogram);
}

struct tgp_timer *tgp_timer_bind_(struct tgp_timer **site, const char *name, const char *file,
				  const char *function)
{
	return bind_named(site, name, file, function, false);
}

struct tgp_timer *tgp_timer_bind_histogram_(struct tgp_timer **site, const char *name,
					    const char *file, const char *function)
{
	return bind_named(site, name, file, function, true);
}

/* A dot stays where a name may have one, so "gc.mark" keeps its place and "Loading..." works. */
struct tgp_timer *tgp_timer_bind_title_(struct tgp_timer **site, const char *title)
{
	struct derived_name derived = { 0 };
	bool is_ascii = true;

	for (const char *at = title; *at; at++) {
		is_ascii = is_ascii && (unsigned char)*at < 0x80;
		if (*at == '.' && at > title && tgpi_name_character(at[1]))
			append_character(&derived, '.');
		else
			append_segment(&derived, at, 1);
	}
	/* Titles in other scripts would otherwise differ only in their number of underscores. */
	if (!is_ascii)
		append_hash(&derived, title);
	return bind_site(site, derived.text, false);
}

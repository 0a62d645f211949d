/* The first release's headers, copied on purpose: see tests/compatibility/README.md. */
/* Options as a whole: see tgp_options_apply(3). Include <tagperf.h> instead of this file. */
#ifndef TAGPERF_OPTIONS_H
#define TAGPERF_OPTIONS_H

#include <tagperf/common.h>

TGP_BEGIN_DECLS_

/* Why options were refused. The caller sets size to sizeof(struct tgp_refusal). */
struct tgp_refusal {
	size_t size;
	size_t index;	  /* of the option; their count if no single one is to blame */
	char reason[512]; /* one line, safe for a terminal */
};

/* For tgp_options_apply(): what was applied after the source stays after it, as in a reload. */
#define TGP_KEEP_PLACE 0x100u

/**
 * Apply @count whole options, such as "-Xlog:gc:gc.log" and "-Xperf:depth=64": all or none.
 * @source names where they come from, or is NULL. Options with the same source as earlier ones
 * replace them. @flags is 0 or TGP_KEEP_PLACE. Nothing is printed about a refusal; it goes to
 * @refusal, which may be NULL. Safe while other threads log; not async-signal-safe.
 * Return: 0 or -errno.
 */
TGP_API_ int tgp_options_apply(const char *const *options, size_t count, const char *source,
			       unsigned int flags, struct tgp_refusal *refusal);

/**
 * Check the syntax of one option, and change nothing. Unknown tags, output numbers and files that
 * cannot be opened are found only by applying it. Return: 0, or -EINVAL with @refusal filled in.
 */
TGP_API_ int tgp_option_check(const char *option, struct tgp_refusal *refusal);

TGP_END_DECLS_

#endif

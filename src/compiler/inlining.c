/* Inlining decisions and sources: whether anything takes them, and checking what callers pass. */
#include "base/hooks.h"
#include "base/region.h"
#include "compiler/dump.h"
#include "compiler/recording.h"
#include "log/config/routing.h"

#define MAX_SOURCE_LENGTH ((size_t)64 << 20)
#define MAX_WARNINGS 8

static struct tgp_tagset *inlining_tagset, *source_tagset; /* atomic; the second is stored last */

/* Return: whether the tag sets are there. */
static bool find_tagsets(void)
{
	struct tgp_tagset *inlining, *source;

	if (TGPI_LOAD_ACQUIRE(source_tagset))
		return true;
	if (tgp_tagset_register(TGPI_INLINING_TAGS, NULL, &inlining) < 0 ||
	    tgp_tagset_register(TGPI_SOURCE_TAGS, NULL, &source) < 0 ||
	    !tgpi_routing_set_gate(inlining, source))
		return false;
	TGPI_STORE_RELEASE(inlining_tagset, inlining);
	TGPI_STORE_RELEASE(source_tagset, source);
	return true;
}

static const struct tgp_tagset *if_logged(struct tgp_tagset *const *tagset, int level)
{
	const struct tgp_tagset *found = TGPI_LOAD_ACQUIRE(*tagset);

	return tgpi_tagset_outputs(found, level) ? found : NULL;
}

bool tgp_inlining_check_(struct tgp_log_site_ *site)
{
	return (find_tagsets() && tgp_log_check_(site, TGP_LEVEL_INFO, TGPI_INLINING_TAGS)) ||
	       if_logged(&source_tagset, TGP_LEVEL_INFO) || tgpi_is_recording();
}

TGPI_COLD static void refuse(const char *fault)
{
	static const char *latest; /* atomic */
	static unsigned int warnings;

	tgpi_region_count_loss(TGPI_LOSS_UPDATES, 1);
	if (__atomic_exchange_n(&latest, fault, __ATOMIC_RELAXED) != fault &&
	    TGPI_FETCH_ADD(warnings, 1) < MAX_WARNINGS)
		tgpi_hook_warn("Ignoring %s.", fault);
}

bool tgpi_compilation_check(const struct tgp_compilation *compilation)
{
	if (compilation && TGPI_HAS_MEMBER(compilation, private_))
		return true;
	refuse("a compiler event: its compilation is NULL or lacks its size");
	return false;
}

static const char *fault_of(const struct tgp_source *source)
{
	if (!TGPI_HAS_MEMBER(source, flags))
		return "a function's source: it lacks its size";
	if (!source->text)
		return "a function's source: its text is NULL";
	if (source->length > MAX_SOURCE_LENGTH)
		return "a function's source: it has more than 64 MiB";
	if (source->start < 0)
		return "a function's source: its start is negative";
	if (source->flags & ~(uint64_t)TGP_SOURCE_UTF16)
		return "a function's source: it has unknown flags";
	return NULL;
}

/* Return: @source, or NULL if it cannot be used. */
static const struct tgp_source *checked(const struct tgp_source *source)
{
	const char *fault = source ? fault_of(source) : NULL;

	if (fault)
		refuse(fault);
	return fault ? NULL : source;
}

void tgp_source_post_(struct tgp_compilation *compilation, const struct tgp_source *source)
{
	const struct tgp_tagset *tagset = if_logged(&source_tagset, TGP_LEVEL_INFO);

	if (!tgpi_compilation_check(compilation) || !checked(source))
		return;
	if (tgpi_is_recording())
		tgpi_record_source(compilation, source);
	if (tagset)
		tgpi_dump_source(tagset, compilation, TGP_INLINING_ROOT, source);
}

static void log_decision(const struct tgp_compilation *compilation,
			 const struct tgpi_decision *decision)
{
	const struct tgp_tagset *sources = if_logged(&source_tagset, TGP_LEVEL_INFO);
	const struct tgp_tagset *successes = if_logged(&inlining_tagset, TGP_LEVEL_INFO);
	const struct tgp_tagset *reasons = if_logged(&inlining_tagset, TGP_LEVEL_DEBUG);

	if (sources && decision->id >= 0 && decision->source)
		tgpi_dump_source(sources, compilation, decision->id, decision->source);
	if (successes && decision->id >= 0)
		tgpi_dump_inlining(successes, compilation, decision);
	if (reasons)
		tgpi_dump_reason(reasons, compilation, decision);
}

int64_t tgp_inlining_post_(struct tgp_compilation *compilation, int64_t parent, int64_t position,
			   const char *caller, const char *callee, const struct tgp_source *source,
			   bool succeeded, const char *reason)
{
	if (!tgpi_compilation_check(compilation))
		return TGP_INLINING_NONE;
	source = checked(source);

	struct tgpi_decision decision = {
		.id = succeeded ? (int64_t)TGPI_FETCH_ADD(compilation->private_[TGPI_NEXT_INLINING],
							  1)
				: TGP_INLINING_NONE,
		.parent = parent,
		.position = position < 0 ? TGP_NO_POSITION : position,
		.caller = caller,
		.callee = !callee && source ? source->name : callee,
		.reason = reason,
		.source = source,
	};

	if (tgpi_is_recording())
		tgpi_record_decision(compilation, &decision);
	log_decision(compilation, &decision);
	return decision.id;
}

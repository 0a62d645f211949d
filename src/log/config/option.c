/* Whole options: what each one means, and how a refusal is reported. */
#include "base/hooks.h"
#include "log/config/config.h"
#include "log/config/describe.h"
#include "log/config/unmatched.h"
#include "log/log.h"
#include "log/outputs/output.h"
#include "log/outputs/settings.h"
#include "log/outputs/write.h"
#include "log/statements/statement.h"
#include "log/tags/selection.h"
#include <unistd.h>

#define HELP_PRINTED 1

static unsigned int default_flags;

/* Atomic. Start-up options have changed the configuration since it was last logged. */
static bool undescribed;

typedef int option_handler(struct tgpi_span text, unsigned int flags, struct tgpi_buffer *reason);

static const struct tgp_tagset *logging(void)
{
	return tgpi_log_builtin(TGPI_TAGSET_LOGGING);
}

static void log_description(int level, void (*describe)(struct tgpi_buffer *text))
{
	TGPI_BUFFER(text, 512);

	if (!tgp_tagset_enabled(logging(), level))
		return;
	describe(&text);
	tgpi_log_report(level, &text, 0);
}

static void log_configuration(void)
{
	TGPI_STORE(undescribed, false);
	log_description(TGP_LEVEL_INFO, tgpi_describe_vocabulary);
	log_description(TGP_LEVEL_DEBUG, tgpi_describe_tagsets);
	log_description(TGP_LEVEL_INFO, tgpi_describe_outputs);
}

static int print_help(struct tgpi_buffer *reason)
{
	TGPI_BUFFER(text, 512);

	tgpi_describe_usage(&text);
	if (text.failed)
		return tgpi_refuse(reason, ENOMEM, "Could not put the help together: %m");
	tgpi_write_all(STDOUT_FILENO, &(struct tgpi_span){ text.bytes, text.length }, true);
	return HELP_PRINTED;
}

static int set_async_mode(struct tgpi_span mode, struct tgpi_buffer *reason)
{
	bool stall = tgpi_span_is(mode, "stall");

	if (!stall && !tgpi_span_is(mode, "drop"))
		return tgpi_refuse(reason, EINVAL,
				   "Invalid async mode '%s': use 'drop' or 'stall'.",
				   TGPI_SHOW(mode));
	tgpi_config_set_async_mode(stall ? TGPI_ASYNC_STALL : TGPI_ASYNC_DROP);
	return 0;
}

/* The JVM reports a fault in these before any other. */
static int check_stream_settings(const struct tgpi_fields *fields, struct tgpi_buffer *reason)
{
	int slot = tgpi_target_stream(fields->output);
	const struct tgpi_output *stream = slot < 0 ? NULL : tgpi_output_at((size_t)slot);
	struct tgpi_settings unused;

	if (!stream || stream->configured)
		return 0;
	return tgpi_settings_parse(fields->settings, &stream->target, &unused, reason);
}

static int apply_fields(const struct tgpi_fields *fields, unsigned int flags,
			struct tgpi_buffer *reason)
{
	struct tgpi_request request;

	if (fields->excess.text)
		tgp_tagset_log(logging(), TGP_LEVEL_WARNING,
			       "Ignoring excess -Xlog options: \"%s\"", TGPI_SHOW(fields->excess));

	int rc = check_stream_settings(fields, reason);

	if (rc == 0)
		rc = tgpi_request_parse(fields, tgpi_config_is_closed(flags), &request, reason);
	if (rc == 0)
		rc = tgpi_config_apply(&request, flags, reason);
	if (rc == 0 && !(flags & TGPI_LOG_DEFER_CHECK))
		tgpi_unmatched_check(request.selections);
	return rc;
}

/* @text is what follows "-Xlog:". */
static int apply_text(struct tgpi_span text, unsigned int flags, struct tgpi_buffer *reason)
{
	struct tgpi_fields fields;

	if (tgpi_span_is(text, "help"))
		return print_help(reason);
	if (tgpi_span_is(text, "disable")) {
		tgpi_config_disable();
		return 0;
	}
	if (tgpi_span_is(text, "async"))
		return set_async_mode(tgpi_span_of("drop"), reason);
	if (tgpi_span_skip(&text, "async:"))
		return set_async_mode(text, reason);

	int rc = tgpi_fields_split(text, &fields, reason);

	return rc < 0 ? rc : apply_fields(&fields, flags, reason);
}

static int apply_option(struct tgpi_span option, unsigned int flags, struct tgpi_buffer *reason)
{
	if (tgpi_span_skip(&option, "-Xloggc:")) {
		struct tgpi_fields fields = { .selections = tgpi_span_of("gc"), .output = option };

		tgp_tagset_log(logging(), TGP_LEVEL_WARNING,
			       "-Xloggc is deprecated: use -Xlog:gc:%s instead.",
			       TGPI_SHOW(option));
		return apply_fields(&fields, flags, reason);
	}
	if (tgpi_span_skip(&option, "-Xlog") && (!option.length || tgpi_span_skip(&option, ":")))
		return apply_text(option, flags, reason);
	return tgpi_refuse(reason, EINVAL, "A colon must follow -Xlog.");
}

static bool selects_logging(struct tgpi_span text)
{
	struct tgpi_selection selection;
	struct tgpi_span selections = { text.text, tgpi_span_find(text, ':') };

	while (tgpi_selections_next(&selections, &selection))
		if (tgpi_selection_has_tag(&selection, "logging"))
			return true;
	return false;
}

/* A running program is shown its configuration only when it asks for the tag by name. */
static int apply_call(struct tgpi_span text, unsigned int flags, struct tgpi_buffer *reason)
{
	int rc = apply_text(text, flags, reason);

	if (rc == 0 && selects_logging(text))
		log_configuration();
	return rc;
}

static void report_refusal(const char *prefix, const char *text, unsigned int flags,
			   struct tgpi_buffer *reason)
{
	bool inherited = flags & TGPI_LOG_INHERITED;

	tgpi_buffer_printf(reason, "%s -Xlog option '%s%s'%s.\n",
			   inherited ? "Ignoring invalid" : "Invalid", prefix, TGPI_SHOW_TEXT(text),
			   inherited ? " in TAGPERF_OPTIONS" : "");
	tgpi_log_report(inherited ? TGP_LEVEL_WARNING : TGP_LEVEL_ERROR, reason,
			TGPI_SLOT_BIT(TGPI_SLOT_STDERR));
}

/* @prefix and @text together are the option as a user would write it. */
static int configure(option_handler *apply, const char *prefix, const char *text,
		     unsigned int flags)
{
	TGPI_BUFFER(reason, 512);
	struct tgpi_guard guard;

	if (!tgpi_config_begin(&guard))
		return -EDEADLK;

	int rc = apply(tgpi_span_of(text), flags, &reason);

	if (rc < 0)
		report_refusal(prefix, text, flags, &reason);
	tgpi_config_end(&guard);
	return rc;
}

int tgpi_log_apply_option(const char *option, unsigned int flags)
{
	int rc = configure(apply_option, "", option, flags);

	if (rc == 0)
		TGPI_STORE(undescribed, true);
	return rc;
}

void tgpi_log_options_applied(void)
{
	struct tgpi_guard guard;

	if (TGPI_LOAD(undescribed) && tgpi_config_begin(&guard)) {
		log_configuration();
		tgpi_config_end(&guard);
	}
}

void tgpi_log_set_default_flags(unsigned int flags)
{
	TGPI_STORE(default_flags, flags);
	tgpi_log_options_applied();
}

int tgp_log_configure(const char *text)
{
	tgpi_hook_start();
	if (!text) {
		tgpi_log_print(STDERR_FILENO, "tgp_log_configure: the text is NULL.\n");
		return -EINVAL;
	}
	return configure(apply_call, "-Xlog:", text, TGPI_LOAD(default_flags));
}

/* The ways in which the host configures logging, and how it hears of a refusal. */
#include "log/config/configure.h"
#include "base/hooks.h"
#include "base/write.h"
#include "log/config/change.h"
#include "log/config/config.h"
#include "log/config/describe.h"
#include "log/config/option.h"
#include "log/outputs/output.h"
#include "log/statements/statement.h"
#include "log/tags/builtin.h"
#include "log/tags/selection.h"
#include <unistd.h>

#define HELP_PRINTED 1

/* In libtagperf-yaml, so that only the programs which link that pay for libcyaml. */
extern int tgp_yaml_load(const char *path) __attribute__((weak, visibility("default")));

/* Atomic. Start-up options have changed the configuration since it was last logged. */
static bool undescribed;

/* The flags of the -Xlog:@FILE whose options this thread is about to get back. */
static TGPI_THREAD_LOCAL const unsigned int *file_flags;

static void log_description(int level, void (*describe)(struct tgpi_buffer *text))
{
	TGPI_BUFFER(text, 512);

	if (!tgp_tagset_enabled(tgpi_log_builtin(TGPI_TAGSET_LOGGING), level))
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

static int load_file(const char *path, unsigned int flags, struct tgpi_buffer *reason)
{
	if (!tgp_yaml_load)
		return tgpi_refuse(
			reason, ENOTSUP,
			"This program can not read configuration files: it does not link libtagperf-yaml (pkg-config --libs tagperf-yaml).");
	file_flags = &flags;

	int rc = tgp_yaml_load(path);

	file_flags = NULL;
	return rc;
}

static bool selects_logging(struct tgpi_span selections)
{
	struct tgpi_selection selection;

	while (selections.length && tgpi_selections_next(&selections, &selection))
		if (tgpi_selection_has_tag(&selection, "logging"))
			return true;
	return false;
}

/* A running program is shown its configuration only when it asks for the tag by name. */
static int carry_out(const struct tgpi_command *command, bool is_call, unsigned int flags,
		     struct tgpi_buffer *reason)
{
	struct tgpi_guard guard;

	if (command->kind == TGPI_COMMAND_FILE)
		return load_file(command->path, flags, reason);
	if (!tgpi_config_begin(&guard))
		return -EDEADLK;

	int rc = command->kind == TGPI_COMMAND_HELP ? print_help(reason)
						    : tgpi_option_apply(command, flags, reason);

	if (rc == 0 && is_call && selects_logging(command->fields.selections))
		log_configuration();
	tgpi_config_end(&guard);
	return rc;
}

/* The @text of a call lacks the "-Xlog:". */
static int configure(const char *text, bool is_call, unsigned int flags)
{
	TGPI_BUFFER(reason, 512);
	bool inherited = flags & TGPI_LOG_INHERITED;
	struct tgpi_command command;
	int saved_errno = errno;
	int rc = (is_call ? tgpi_command_parse_text : tgpi_command_parse)(text, &command, &reason);

	if (rc == 0)
		rc = carry_out(&command, is_call, flags, &reason);
	if (rc < 0 && rc != -EDEADLK) {
		tgpi_buffer_printf(&reason, "%s -Xlog option '%s%s'%s.\n",
				   inherited ? "Ignoring invalid" : "Invalid",
				   is_call ? "-Xlog:" : "", TGPI_SHOW_TEXT(text),
				   inherited ? " in TAGPERF_OPTIONS" : "");
		tgpi_log_report(inherited ? TGP_LEVEL_WARNING : TGP_LEVEL_ERROR, &reason,
				TGPI_SLOT_BIT(TGPI_SLOT_STDERR));
	}
	errno = saved_errno;
	return rc;
}

int tgpi_log_apply_option(const char *option, unsigned int flags)
{
	int rc = configure(option, false, flags);

	if (rc == 0)
		TGPI_STORE(undescribed, true);
	return rc;
}

int tgpi_log_apply_options(const char *const *options, size_t count, const char *source,
			   bool keeps_place, size_t *culprit, struct tgpi_buffer *reason)
{
	struct tgpi_change change = {
		.options = options, .count = count, .source = source, .keeps_place = keeps_place
	};
	struct tgpi_guard guard;

	if (!tgpi_config_begin(&guard))
		return tgpi_refuse(reason, EDEADLK, "The call has interrupted the library.");

	int rc = tgpi_change_apply(&change, file_flags ? *file_flags : tgpi_config_default_flags(),
				   reason);

	tgpi_config_end(&guard);
	*culprit = change.culprit;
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
	tgpi_config_end_startup(flags);
	tgpi_log_options_applied();
}

int tgp_log_configure(const char *text)
{
	tgpi_hook_start();
	if (!text) {
		tgpi_print(STDERR_FILENO, "tgp_log_configure: the text is NULL.\n");
		return -EINVAL;
	}
	return configure(text, true, tgpi_config_default_flags());
}

int tgp_log_rotate(void)
{
	TGPI_BUFFER(reason, 512);
	struct tgpi_guard guard;

	tgpi_hook_start();
	if (!tgpi_config_begin(&guard))
		return -EDEADLK;

	int rc = tgpi_config_rotate(&reason);

	if (rc < 0)
		tgpi_log_report(TGP_LEVEL_ERROR, &reason, TGPI_SLOT_BIT(TGPI_SLOT_STDERR));
	tgpi_config_end(&guard);
	return rc;
}

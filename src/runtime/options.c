#include "runtime/options.h"

#include "base/arena.h"
#include "base/guard.h"
#include "base/hooks.h"
#include "base/region.h"
#include "base/text.h"
#include "base/write.h"
#include "log/config/command.h"
#include "log/config/configure.h"
#include "runtime/option_check.h"
#include "runtime/perf_option.h"
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <tagperf.h>
#include <unistd.h>

#define BLANKS " \t\r\n"

static bool environment_asked_for_help;

static bool is_option(const char *word)
{
	return tgpi_is_log_option(word) || tgpi_is_perf_option(word);
}

static int apply(const char *option, unsigned int log_flags)
{
	return tgpi_is_log_option(option)
		       ? tgpi_log_apply_option(option, log_flags)
		       : tgpi_perf_option_apply(option, log_flags & TGPI_LOG_INHERITED);
}

/* Child processes inherit the variable, so nothing in it may stop a program. */
void tgpi_options_apply_environment(void)
{
	const char *value = secure_getenv("TAGPERF_OPTIONS");
	char *copy = value ? tgpi_arena_copy(value, strlen(value)) : NULL;
	char shown[128];

	for (struct tgpi_span rest = { copy, copy ? strlen(copy) : 0 }, item; rest.text;) {
		tgpi_span_take_quoted(&rest, BLANKS, &item);

		char *word = copy + (item.text - copy);

		word[item.length] = '\0';
		if (!*word)
			continue;
		if (!is_option(word))
			tgpi_print(
				STDERR_FILENO,
				"Warning: ignoring '%s' in TAGPERF_OPTIONS: options start with -Xlog or -Xperf.\n",
				tgpi_text_escape(shown, sizeof(shown), word));
		else if (apply(word, TGPI_LOG_INHERITED | TGPI_LOG_DEFER_CHECK) > 0)
			environment_asked_for_help = true;
	}
	tgpi_log_options_applied();
}

static void remove_options(int *argc, char **argv, int end)
{
	int kept = 1;

	for (int i = 1; i < *argc; i++)
		if (i >= end || !is_option(argv[i]))
			argv[kept++] = argv[i];
	if (kept < *argc)
		argv[kept] = NULL;
	*argc = kept;
}

/* Whoever starts a privileged program could otherwise have it read, replace or rename any file. */
static int apply_argument(const char *option, unsigned int log_flags)
{
	if (!getauxval(AT_SECURE))
		return apply(option, log_flags);
	tgpi_print(
		STDERR_FILENO,
		"Cannot use '%s': a program that is setuid, setgid or has capabilities takes no -Xlog or -Xperf options.\n",
		TGPI_SHOW_TEXT(option));
	return -EPERM;
}

static int apply_arguments(int *argc, char **argv, unsigned int log_flags)
{
	int end = 1;

	for (; end < *argc && strcmp(argv[end], "--") != 0; end++) {
		int rc = is_option(argv[end]) ? apply_argument(argv[end], log_flags) : 0;

		if (rc != 0)
			return rc;
	}
	remove_options(argc, argv, end);
	return 0;
}

static int init(int *argc, char **argv, unsigned int flags)
{
	unsigned int log_flags = (flags & TGP_STRICT ? TGPI_LOG_STRICT : 0) |
				 (flags & TGP_DEFER_CHECK ? TGPI_LOG_DEFER_CHECK : 0);

	if (flags & ~(TGP_STRICT | TGP_DEFER_CHECK)) {
		tgpi_print(STDERR_FILENO, "tgp_init: unknown flags 0x%x.\n", flags);
		return -EINVAL;
	}
	if (environment_asked_for_help)
		return 1;
	if (!(flags & TGP_DEFER_CHECK))
		tgp_log_check_selections();

	int rc = argc && argv && *argc > 0 ? apply_arguments(argc, argv, log_flags) : 0;

	if (rc != 0)
		return rc;
	tgpi_log_set_default_flags(log_flags);
	/* Now, while the host is likely to have neither a chroot nor a seccomp filter. */
	tgpi_region_open_levels();
	return 0;
}

int tgp_init(int *argc, char **argv, unsigned int flags)
{
	struct tgpi_guard guard;

	tgpi_hook_start();
	tgpi_guard_enter(&guard);

	int rc = init(argc, argv, flags);

	tgpi_guard_leave(&guard);
	return rc;
}

static int check_member(const char *option, struct tgpi_perf_change *perf,
			struct tgpi_buffer *reason)
{
	int rc = tgpi_option_check_syntax(option, reason);
	const char *fault =
		rc == 0 && tgpi_is_perf_option(option) ? tgpi_perf_change_add(perf, option) : NULL;

	return fault ? tgpi_refuse(reason, EINVAL, "Invalid -Xperf option: %s.", fault) : rc;
}

static int apply_together(const char *const *options, size_t count, const char *source,
			  unsigned int flags, struct tgp_refusal *refusal)
{
	TGPI_BUFFER(reason, 512);
	struct tgpi_perf_change perf = { 0 };
	size_t index = 0;
	int rc = 0;

	if (flags & ~TGP_KEEP_PLACE) {
		rc = tgpi_refuse(&reason, EINVAL, "Unknown flags 0x%x.", flags);
		index = count;
	}
	while (index < count && (rc = check_member(options[index], &perf, &reason)) == 0)
		index++;
	if (rc == 0)
		rc = tgpi_log_apply_options(options, count, source ? source : "",
					    flags & TGP_KEEP_PLACE, &index, &reason);
	if (rc == 0)
		tgpi_perf_change_apply(&perf);
	else
		tgpi_refusal_fill(refusal, index < count ? index : count, &reason);
	return rc;
}

int tgp_options_apply(const char *const *options, size_t count, const char *source,
		      unsigned int flags, struct tgp_refusal *refusal)
{
	struct tgpi_guard guard;

	tgpi_hook_start();
	tgpi_guard_enter(&guard);

	int rc = apply_together(options, count, source, flags, refusal);

	tgpi_guard_leave(&guard);
	return rc;
}

int tgp_option_check(const char *option, struct tgp_refusal *refusal)
{
	return tgpi_option_check(option, refusal);
}

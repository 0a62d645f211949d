#include "log/outputs/setup.h"

#include "log/outputs/callback_output.h"
#include "log/outputs/daemon_output.h"
#include "log/outputs/file_output.h"
#include "log/outputs/file_survey.h"
#include "log/outputs/pending.h"
#include <errno.h>

const char tgpi_outputs_help[] =
	"OUTPUT (default: stdout)\n"
	"  stdout, stderr\n"
	"  [file=]NAME             %p is the pid, %t the start time, %hn the host name;\n"
	"                          put a name that has a colon in double quotes\n"
	"  journald=[IDENTIFIER]   the systemd journal (default: the program's name)\n"
	"  syslog=[IDENTIFIER]     the local syslog daemon\n"
	"  callback=NAME           a function that the program has registered\n"
	"  #N                      the Nth output so far, counted from 0\n"
	"\n"
	"OPTIONS, separated by commas; only when an output is first named\n"
	"  foldmultilines=true     write a newline inside a message as \\n\n"
	"  format=text|json        json writes one object per line\n"
	"  color=auto|always|never auto: on a terminal, unless NO_COLOR is set\n"
	"  buffer=N[k|m]           files and streams: write N bytes at a time (up to 64m)\n"
	"  async=drop|stall|off    write from a background thread; when it falls behind,\n"
	"                          drop lines or wait (default: as -Xlog:async says)\n"
	"  filecount=N             keep N archives (default: 5); 0 truncates and never rotates\n"
	"  filesize=N[k|m|g|t]     rotate at this size (default: 20m); 0 for no limit\n"
	"  append=true             continue an existing file\n"
	"  mkdirs=true             create a file's missing directories\n"
	"  socket=PATH             journald and syslog: where the daemon listens\n"
	"  facility=NAME           syslog: user (default), daemon, local0 and so on\n"
	"\n";

static struct tgpi_output *find_by_name(const struct tgpi_target *target)
{
	for (size_t i = 0; i < tgpi_output_count(); i++) {
		struct tgpi_output *output = tgpi_output_at(i);

		if (output->target.kind == target->kind &&
		    tgpi_span_is(target->name, output->target.name.text))
			return output;
	}
	return NULL;
}

int tgpi_output_find(const struct tgpi_target *target, struct tgpi_output **out,
		     struct tgpi_buffer *reason)
{
	*out = NULL;
	if (target->kind != TGPI_TARGET_INDEX)
		*out = find_by_name(target);
	else if (target->index < tgpi_output_count())
		*out = tgpi_output_at((size_t)target->index);
	else
		return tgpi_refuse(reason, EINVAL, "Invalid output index '%s'",
				   TGPI_SHOW(target->name));
	if (!*out && target->kind == TGPI_TARGET_FILE)
		*out = tgpi_file_output_find(target->name);
	return 0;
}

int tgpi_output_probe(const struct tgpi_target *target, const struct tgpi_settings *settings,
		      struct tgpi_buffer *reason)
{
	if (target->kind == TGPI_TARGET_FILE)
		return tgpi_file_probe(target->name, settings, reason);
	if (target->kind == TGPI_TARGET_JOURNALD || target->kind == TGPI_TARGET_SYSLOG)
		return tgpi_daemon_output_probe(target, settings, reason);
	return 0;
}

static int open_by_kind(struct tgpi_output *output, const struct tgpi_target *target,
			struct tgpi_buffer *reason)
{
	switch (target->kind) {
	case TGPI_TARGET_FILE:
		return tgpi_file_output_open(output, target->name, reason);
	case TGPI_TARGET_CALLBACK:
		return tgpi_callback_output_open(output, target, reason);
	default:
		return tgpi_daemon_output_open(output, target, reason);
	}
}

int tgpi_output_open(struct tgpi_output *output, const struct tgpi_target *target,
		     const struct tgpi_settings *settings, struct tgpi_buffer *reason)
{
	output->settings = *settings;

	int rc = open_by_kind(output, target, reason);

	if (rc == 0)
		tgpi_output_adopt(output, &output->settings);
	return rc;
}

static int refuse_busy(const struct tgpi_output *output, struct tgpi_buffer *reason)
{
	return tgpi_refuse(reason, EBUSY, "Log output %s is busy: a write to it does not end.",
			   TGPI_SHOW_TEXT(output->name));
}

int tgpi_output_retune(struct tgpi_output *output, const struct tgpi_settings *settings,
		       struct tgpi_buffer *reason)
{
	struct tgpi_settings in_force = *settings;

	/* A stream that is stuck must not hold up an option that only selects on it. */
	if (output->slot < TGPI_STREAMS && tgpi_output_has(output, settings))
		return 0;
	if (!tgpi_output_enter_flushed(output))
		return refuse_busy(output, reason);

	int rc = output->ops->retune ? output->ops->retune(output, &in_force, reason) : 0;

	if (rc == 0) {
		tgpi_pending_forget(output, true);
		tgpi_output_adopt(output, &in_force);
	}
	tgpi_output_leave(output);
	return rc;
}

int tgpi_output_rotate(struct tgpi_output *output, struct tgpi_buffer *reason)
{
	if (!output->ops->rotate || output->settings.file_count == 0)
		return 0;
	if (!tgpi_output_enter_flushed(output))
		return refuse_busy(output, reason);

	int rc = output->ops->rotate(output);

	tgpi_output_leave(output);
	return rc < 0 ? tgpi_refuse(reason, -rc, "Could not rotate log: %s (%m)",
				    TGPI_SHOW_TEXT(output->name))
		      : rc;
}

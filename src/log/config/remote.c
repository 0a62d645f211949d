#include "log/config/remote.h"

#include "base/arena.h"
#include "log/config/config.h"
#include "log/config/configure.h"
#include "log/config/describe.h"
#include "log/config/option.h"
#include "log/outputs/file_name.h"
#include "log/outputs/setup.h"
#include <errno.h>
#include <sys/stat.h>

/* Where a request may create files: absolute, with a slash at its end. Stored with release. */
static const char *log_directory;

int tgpi_log_allow_directory(const char *path)
{
	size_t length = strlen(path);
	char *copy = tgpi_arena_alloc(length + 2);

	if (!copy)
		return -ENOMEM;
	memcpy(copy, path, length + 1);
	if (copy[length - 1] != '/')
		copy[length] = '/';
	TGPI_STORE_RELEASE(log_directory, copy);
	return 0;
}

static bool is_plain_name(struct tgpi_span name)
{
	return name.length && tgpi_span_find(name, '/') == name.length;
}

static int refuse_place(struct tgpi_span name, const char *directory, struct tgpi_buffer *reply)
{
	return tgpi_refuse(
		reply, EPERM,
		"Can not open '%s': the process allows new log files only directly in %s.",
		TGPI_SHOW(name), TGPI_SHOW_TEXT(directory));
}

/* Check what will really be opened for the absolute @name, with its placeholders expanded. */
static int check_expansion(struct tgpi_span name, const char *directory, struct tgpi_buffer *reply)
{
	TGPI_LARGE static struct tgpi_path path;
	struct stat status;
	int rc = tgpi_file_name_expand(name, &path);

	if (rc < 0)
		return tgpi_refuse(reply, -rc, "Can not open '%s': %m", TGPI_SHOW(name));

	struct tgpi_span base = tgpi_span_of(path.text);

	if (!tgpi_span_skip(&base, directory) || !is_plain_name(base))
		return refuse_place(name, directory, reply);
	/* Opening a FIFO would stop the statement that serves us, and a link leads elsewhere. */
	if (lstat(path.text, &status) == 0 && !S_ISREG(status.st_mode))
		return tgpi_refuse(reply, EPERM, "Can not open '%s': it is not a regular file.",
				   TGPI_SHOW(base));
	return 0;
}

/* Spell the output for the file @name, which must be directly in the allowed directory. */
static int confine_file(struct tgpi_span name, struct tgpi_buffer *field, struct tgpi_buffer *reply)
{
	const char *directory = TGPI_LOAD_ACQUIRE(log_directory);
	struct tgpi_span base = name;

	if (!directory)
		return tgpi_refuse(
			reply, EPERM,
			"Can not open '%s': the process allows new log files only when it is started with -Xperf:logdir=DIR.",
			TGPI_SHOW(name));
	tgpi_span_skip(&base, directory);
	if (!is_plain_name(base))
		return refuse_place(name, directory, reply);
	tgpi_buffer_printf(field, "file=\"%s%.*s\"", directory, (int)base.length, base.text);
	if (field->failed)
		return tgpi_refuse(reply, ENOMEM, "Could not name the file: %m");

	struct tgpi_span unclosed = { field->bytes, field->length - 1 };

	return check_expansion(tgpi_span_after(unclosed, strlen("file=\"")), directory, reply);
}

/* On success, @fields may point into @field. */
static int confine(struct tgpi_fields *fields, struct tgpi_buffer *field, struct tgpi_buffer *reply)
{
	struct tgpi_output *output = NULL;
	struct tgpi_settings settings;
	struct tgpi_target target;
	int rc = tgpi_target_parse(fields->output, &target, reply);

	if (rc == 0)
		rc = tgpi_output_find(&target, &output, reply);
	if (rc == 0)
		rc = tgpi_settings_parse(fields->settings, output ? &output->target : &target,
					 &settings, reply);
	if (rc != 0)
		return rc;
	if (settings.async_given && settings.async_mode != TGP_ASYNC_OFF)
		return tgpi_refuse(reply, EPERM,
				   "A request from outside can not start a thread with async.");
	if (tgpi_settings_name_a_path(&settings))
		return tgpi_refuse(reply, EPERM, "A request from outside can not name a socket.");
	if (output)
		tgpi_target_spell(&output->target, field);
	else if (target.kind == TGPI_TARGET_FILE)
		rc = confine_file(target.name, field, reply);
	if (field->length)
		fields->output = (struct tgpi_span){ field->bytes, field->length };
	return rc;
}

static int configure(const char *text, uint64_t duration_ns, struct tgpi_buffer *reply)
{
	unsigned int flags = tgpi_config_default_flags();
	struct tgpi_command command;

	TGPI_BUFFER(field, 256);
	int rc = tgpi_command_parse_text(text, &command, reply);

	if (rc == 0 && (command.kind == TGPI_COMMAND_FILE || command.kind == TGPI_COMMAND_ASYNC))
		rc = tgpi_refuse(reply, EPERM, "Only the process itself can use -Xlog:%s.",
				 TGPI_SHOW_TEXT(text));
	if (rc == 0 && command.kind == TGPI_COMMAND_OUTPUT)
		rc = confine(&command.fields, &field, reply);
	if (rc != 0)
		return rc;
	/* The one who asks is waiting to hear of a misspelt tag. */
	if (flags & TGPI_LOG_DEFER_CHECK)
		flags = 0;
	return duration_ns ? tgpi_option_apply_for(&command, duration_ns, flags, reply)
			   : tgpi_option_apply(&command, flags, reply);
}

static int rotate(struct tgpi_buffer *reply)
{
	int rotated = tgpi_config_rotate(reply);

	if (rotated < 0)
		return rotated;
	tgpi_buffer_printf(reply, "Rotated %d log file%s.\n", rotated, rotated == 1 ? "" : "s");
	return 0;
}

int tgpi_remote_carry_out(const char *text, uint64_t duration_ns, struct tgpi_buffer *reply)
{
	if (strcmp(text, "rotate") == 0)
		return rotate(reply);
	if (strcmp(text, "help") == 0) {
		tgpi_describe_usage(reply);
	} else if (strcmp(text, "list") == 0) {
		tgpi_describe_vocabulary(reply);
		tgpi_describe_outputs(reply);
	} else {
		return configure(text, duration_ns, reply);
	}
	return 0;
}

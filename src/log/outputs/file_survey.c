#include "log/outputs/file_survey.h"

#include "base/compiler.h"
#include "base/descriptor.h"
#include "log/outputs/archives.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

int tgpi_file_refuse_to_open(struct tgpi_span name, int error, struct tgpi_buffer *reason)
{
	return tgpi_refuse(reason, error, "Error opening log file '%s': %m", TGPI_SHOW(name));
}

/* Such as /dev/stdout when the shell has redirected it: not ours to rename or to truncate. */
static bool is_standard_stream(const struct stat *status)
{
	struct stat stream;

	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if (fstat(fd, &stream) == 0 && tgpi_is_same_inode(status, &stream))
			return true;
	return false;
}

int tgpi_file_survey(const struct tgpi_path *path, const struct tgpi_settings *settings,
		     struct tgpi_file_survey *out, struct tgpi_buffer *reason)
{
	*out = (struct tgpi_file_survey){ .archives = settings->file_count };
	if (stat(path->text, &out->status) < 0) {
		out->error = errno;
		return 0;
	}
	out->is_stream = S_ISREG(out->status.st_mode) && is_standard_stream(&out->status);
	if (out->is_stream || (S_ISFIFO(out->status.st_mode) && !settings->file_count_given))
		out->archives = 0;
	if (out->archives == 0 || S_ISREG(out->status.st_mode))
		return 0;
	return tgpi_refuse(
		reason, EINVAL,
		"Unable to log to file %s with log file rotation: %s is not a regular file",
		TGPI_SHOW_TEXT(path->text + path->given), TGPI_SHOW_TEXT(path->text + path->given));
}

/* Return: 0, or the error that opening @path would meet. */
static int foresee_error(const struct tgpi_path *path, const struct tgpi_settings *settings,
			 const struct tgpi_file_survey *found)
{
	if (found->error == ENOENT && path->text[0] && strrchr(path->text, '\0')[-1] != '/')
		return -tgpi_path_check_directory(path, settings->make_directories);
	if (found->error)
		return found->error;
	if (S_ISDIR(found->status.st_mode))
		return EISDIR;
	if (S_ISSOCK(found->status.st_mode))
		return ENXIO;
	if (found->archives && !settings->append && tgpi_path_check_directory(path, false) == 0)
		return 0;
	return faccessat(AT_FDCWD, path->text, W_OK, AT_EACCESS) < 0 ? errno : 0;
}

int tgpi_file_probe(struct tgpi_span name, const struct tgpi_settings *settings,
		    struct tgpi_buffer *reason)
{
	TGPI_LARGE static struct tgpi_path path;
	static struct tgpi_archives archives;
	struct tgpi_file_survey found;
	int rc = tgpi_file_name_expand(name, &path);

	if (rc < 0)
		return tgpi_file_refuse_to_open(name, -rc, reason);
	rc = tgpi_file_survey(&path, settings, &found, reason);
	if (rc == 0 && !found.error)
		rc = tgpi_archives_check(&archives, &path, found.archives, reason);
	if (rc < 0)
		return rc;

	int error = foresee_error(&path, settings, &found);

	return error ? tgpi_file_refuse_to_open(tgpi_span_of(path.text + path.given), error, reason)
		     : 0;
}

#include "runtime/save.h"

#include "base/descriptor.h"
#include "base/hooks.h"
#include "base/lock.h"
#include "base/region.h"
#include "base/replace.h"
#include "log/outputs/output.h"
#include "profile/profile.h"
#include "runtime/own_snapshot.h"
#include "snapshot/crc32.h"
#include "snapshot/threads.h"
#include "timers/tracing.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <tagperf.h>
#include <unistd.h>

/* Changed under the lock. */
static struct {
	struct tgpi_path path;
	pid_t pid;     /* that was given the option; 0 if none was */
	bool is_first; /* no other process had claimed the name */
	struct tgpi_descriptor claim;
} save;

/* Return: the last part of @path. @directory gets the rest, with its slash. */
static const char *split(const char *path, char directory[PATH_MAX])
{
	const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;

	snprintf(directory, PATH_MAX, "%.*s", slash ? (int)(name - path) : 1, slash ? path : ".");
	return name;
}

/* Such as a pipe: it is written to, so its directory does not matter and nothing is replaced. */
static bool is_special(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

const char *tgpi_save_check(struct tgpi_span name, struct tgpi_path *out)
{
	char other[PATH_MAX];
	struct stat status;

	if (tgpi_file_name_expand(name, out) < 0)
		return "the path of save is too long";
	if (stat(out->text, &status) == 0 && !S_ISREG(status.st_mode))
		return S_ISDIR(status.st_mode) ? "save must name a file, not a directory" : NULL;
	/* Processes that reach one file by different links must make the same claim. */
	if (!out->pid_length && realpath(out->text, other))
		memcpy(out->text, other, strlen(other) + 1);
	split(out->text, other);
	if (faccessat(AT_FDCWD, other, W_OK | X_OK, AT_EACCESS) == 0)
		return NULL;
	return errno == ENOENT || errno == ENOTDIR ? "the directory of save does not exist"
						   : "the directory of save is not writable";
}

/*
 * A program that inherits the option cannot see that it did. So each user of a name locks a byte
 * of the directory that stands for it, which leaves no file behind and ends with the process.
 * Locking comes before looking, so that two who start at once cannot both be first.
 * Return: whether nobody else is known to have claimed the name.
 */
static bool claim_name(void)
{
	char directory[PATH_MAX];
	const char *name = split(save.path.text, directory);
	struct flock lock = { .l_type = F_RDLCK,
			      .l_start = (off_t)(tgpi_crc32(name, strlen(name)) >> 1),
			      .l_len = 1 };

	if (tgpi_descriptor_adopt(open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC),
				  TGPI_LOWEST_DESCRIPTOR, &save.claim) < 0)
		return true;
	fcntl(save.claim.fd, F_OFD_SETLK, &lock);
	lock.l_type = F_WRLCK;
	return fcntl(save.claim.fd, F_OFD_GETLK, &lock) < 0 || lock.l_type == F_UNLCK;
}

void tgpi_save_set(const struct tgpi_path *path)
{
	struct tgpi_guard guard;

	if (!tgpi_lock(&guard))
		return;
	/* Claiming a name again would find the claim that our forked children share. */
	if (strcmp(save.path.text, path->text) != 0) {
		if (save.pid)
			tgpi_descriptor_close(&save.claim);
		save.claim.fd = -1;
		save.path = *path;
		save.is_first = path->pid_length || claim_name();
		TGPI_STORE(save.pid, getpid());
	}
	tgpi_unlock(&guard);
}

/* The caller holds the lock. Return: 0 or -ENAMETOOLONG. */
static int choose_path(struct tgpi_path *path)
{
	size_t length = strlen(save.path.text), room = sizeof(path->text) - length;

	*path = save.path;
	if (path->pid_length)
		return tgpi_path_renew_pid(path);
	if ((save.pid == getpid() && save.is_first) || is_special(path->text))
		return 0;
	return snprintf(path->text + length, room, ".%d", getpid()) < (int)room ? 0 : -ENAMETOOLONG;
}

static int write_profile(const char *path)
{
	TGPI_BUFFER(bytes, 1024);
	struct tgp_snapshot *snapshot;
	int rc = tgpi_own_snapshot(tgpi_is_tracing(), &snapshot);

	if (rc != 0)
		return rc;
	snapshot->state = TGP_STATE_EXITED;
	if (!*snapshot->program)
		snapshot->program = program_invocation_short_name;
	rc = tgpi_name_threads((struct tgpi_snapshot *)snapshot, "/proc/self/task");

	const struct tgpi_trace *trace = ((struct tgpi_snapshot *)snapshot)->trace;

	if (rc == 0)
		rc = tgpi_profile_encode(&bytes, &(const struct tgp_snapshot *){ snapshot }, &trace,
					 1);
	tgp_snapshot_free(snapshot);
	return rc == 0 ? tgpi_file_replace(path, (struct tgpi_span){ bytes.bytes, bytes.length })
		       : rc;
}

/* A forked child that never used the library has nothing to say, or only its parent's region. */
static bool has_profile(void)
{
	const struct tgpi_region_header *header = tgpi_region_header();
	pid_t asked = TGPI_LOAD(save.pid);

	return asked && (header ? header->pid : asked) == getpid();
}

void tgpi_save_at_exit(void)
{
	struct tgpi_guard guard;
	struct tgpi_path path;

	if (!has_profile())
		return;
	if (!tgpi_lock(&guard)) {
		tgpi_hook_warn("Cannot save the profile: exit() was called inside the library.");
		return;
	}

	int rc = choose_path(&path);

	tgpi_unlock(&guard);
	if (rc == 0)
		rc = write_profile(path.text);
	if (rc != 0)
		tgpi_hook_warn("Cannot save the profile '%s': %s.", TGPI_SHOW_TEXT(path.text),
			       strerror(-rc));
}

#include "tools/tagperf/record/loader.h"

#include "tools/common/usage.h"
#include "tools/tagperf/record/loader_stages.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/*
 * With an audit module, glibc lays out static TLS before it has seen the libraries, so those that
 * need it have to fit in the spare room. The default, 512 bytes, is too little for jemalloc.
 */
#define SPARE_TLS "glibc.rtld.optional_static_tls=4096"

struct files {
	struct tgpi_audit_file **all; /* each is cut after its last object */
	size_t count;
};

/* What the user has set comes last, and so wins. */
static char *prepend(const char *name, const char *value)
{
	const char *old = getenv(name);
	char *entry;
	int length =
		asprintf(&entry, "%s=%s%s%s", name, value, old && *old ? ":" : "", old ? old : "");

	return allocated(length < 0 ? NULL : entry);
}

void loader_variables(const char *module_path, char *out[LOADER_VARIABLES])
{
	out[0] = prepend("LD_AUDIT", module_path);
	out[1] = prepend("GLIBC_TUNABLES", SPARE_TLS);
}

/* Return: what is wrong, or NULL. */
static const char *read_file(const char *path, struct tgpi_audit_file *file)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
	ssize_t size = fd < 0 ? -1 : read(fd, file, sizeof(*file));
	const char *error = size < 0 ? strerror(errno) : NULL;

	if (fd >= 0)
		close(fd);
	if (error)
		return error;
	if (size != sizeof(*file) || !file->magic)
		return "it is incomplete";
	if (file->magic != TGPI_AUDIT_MAGIC || file->object_count > TGPI_AUDIT_MAX_OBJECTS ||
	    file->arguments_size > sizeof(file->arguments))
		return "it is corrupt";
	file->arguments[sizeof(file->arguments) - 1] = '\0';
	return NULL;
}

static void add_file(struct files *files, const char *directory, const char *name)
{
	struct tgpi_audit_file *file = allocated(malloc(sizeof(*file)));
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s", directory, name);

	const char *fault = read_file(path, file);

	if (fault) {
		complain(path, "a process's time before main is left out: %s", fault);
		free(file);
		return;
	}
	if (file->lost_objects)
		complain(file->arguments, "only its first %d libraries are shown by name",
			 TGPI_AUDIT_MAX_OBJECTS);
	files->all[files->count++] = allocated(
		realloc(file, (size_t)((char *)&file->objects[file->object_count] - (char *)file)));
}

static int is_loader_file(const struct dirent *entry)
{
	return strncmp(entry->d_name, TGPI_AUDIT_PREFIX, strlen(TGPI_AUDIT_PREFIX)) == 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
	return strcmp((*a)->d_name, (*b)->d_name);
}

/* Their names sort them by pid, and then by start. */
static struct files read_files(const char *directory)
{
	struct dirent **entries = NULL;
	int count = scandir(directory, &entries, is_loader_file, by_name);
	struct files files = { allocated(calloc(count > 0 ? (size_t)count : 1, sizeof(void *))),
			       0 };

	if (count < 0)
		complain(directory, "the time before main is left out: %m");
	for (int i = 0; i < count; i++) {
		add_file(&files, directory, entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
	return files;
}

static int64_t unix_ns_of(const struct tgpi_audit_file *file, uint64_t ns)
{
	return (int64_t)(ns + (uint64_t)file->unix_offset_ns);
}

static struct tgpi_snapshot *new_process(const struct tgpi_audit_file *file)
{
	struct tgpi_snapshot *snapshot = allocated(tgpi_snapshot_new());
	struct tgpi_pool *pool = &snapshot->pool;
	size_t length = file->arguments_size ? file->arguments_size - 1 : 0;
	char *command = allocated(tgpi_pool_copy(pool, file->arguments, length));
	const char *program = basename(file->arguments);

	for (size_t i = 0; i < length; i++)
		if (!command[i])
			command[i] = ' ';
	snapshot->view.pid = file->pid;
	snapshot->view.state = file->exit_ns ? TGP_STATE_EXITED : TGP_STATE_KILLED;
	snapshot->view.start_unix_ns = unix_ns_of(file, file->entered_ns);
	snapshot->view.program =
		allocated(tgpi_pool_copy(pool, program, strnlen(program, TGPI_MAX_NAME)));
	snapshot->view.command = command;
	snapshot->trace = allocated(tgpi_pool_alloc(pool, 1, sizeof(*snapshot->trace)));
	*snapshot->trace = (struct tgpi_trace){ .has_timeline = true,
						.filters = "",
						.parent_pid = file->parent_pid,
						.wait_status = -1 };
	return snapshot;
}

static int by_start(const void *left, const void *right)
{
	int64_t a = (*(struct tgpi_snapshot *const *)left)->view.start_unix_ns;
	int64_t b = (*(struct tgpi_snapshot *const *)right)->view.start_unix_ns;

	return (a > b) - (a < b);
}

static int by_pid_and_start(const void *left, const void *right)
{
	int32_t a = (*(struct tgpi_snapshot *const *)left)->view.pid;
	int32_t b = (*(struct tgpi_snapshot *const *)right)->view.pid;

	return a == b ? by_start(left, right) : (a > b) - (a < b);
}

/* The snapshots that came from regions and have not been passed yet, by pid and then by start. */
struct candidates {
	struct tgpi_snapshot **next;
	struct tgpi_snapshot **end;
};

/* What started earlier under the same pid is the fork that went on to run this program. */
static struct tgpi_snapshot *take_process(struct candidates *candidates,
					  const struct tgpi_audit_file *file, uint64_t end_ns)
{
	for (; candidates->next < candidates->end; candidates->next++) {
		const struct tgp_snapshot *view = &(*candidates->next)->view;

		if (view->pid > file->pid || (view->pid == file->pid && end_ns &&
					      view->start_unix_ns > unix_ns_of(file, end_ns)))
			break;
		if (view->pid == file->pid &&
		    view->start_unix_ns >= unix_ns_of(file, file->entered_ns))
			return *candidates->next++;
	}
	return NULL;
}

static struct process_bounds bounds_of(const struct files *files, size_t index,
				       const struct launch *launch, int64_t end_unix_ns)
{
	const struct tgpi_audit_file *file = files->all[index];
	struct process_bounds bounds = { 0 };

	if (file->pid == launch->pid && (!index || files->all[index - 1]->pid != file->pid) &&
	    launch->start_monotonic_ns < file->entered_ns)
		bounds.exec_ns = launch->start_monotonic_ns;
	if (index + 1 < files->count && files->all[index + 1]->pid == file->pid)
		bounds.end_ns = files->all[index + 1]->entered_ns;
	else if (file->pid == launch->pid && !launch->stop_signal)
		bounds.end_ns = (uint64_t)end_unix_ns - (uint64_t)file->unix_offset_ns;
	return bounds;
}

void loader_add_stages(const struct launch *launch, int64_t end_unix_ns, struct tgpi_recording *run)
{
	struct files files = read_files(launch->directory);

	run->processes = allocated(
		reallocarray(run->processes, run->process_count + files.count + 1, sizeof(void *)));
	qsort(run->processes, run->process_count, sizeof(void *), by_pid_and_start);

	struct candidates candidates = { run->processes, run->processes + run->process_count };

	for (size_t i = 0; i < files.count; i++) {
		const struct tgpi_audit_file *file = files.all[i];
		struct process_bounds bounds = bounds_of(&files, i, launch, end_unix_ns);
		struct tgpi_snapshot *process = take_process(
			&candidates, file, file->exit_ns ? file->exit_ns : bounds.end_ns);

		if (!process)
			process = run->processes[run->process_count++] = new_process(file);
		loader_stages_add(process, file, bounds);
	}
	qsort(run->processes, run->process_count, sizeof(void *), by_start);
	for (size_t i = 0; i < files.count; i++)
		free(files.all[i]);
	free(files.all);
}

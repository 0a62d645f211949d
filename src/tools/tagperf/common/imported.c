#include "tools/tagperf/common/imported.h"

#include "import/import.h"
#include "tools/common/usage.h"
#include "tools/tagperf/common/scope_trace.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Return: NULL for pids and directories, and for what the reader will complain about. */
static FILE *open_file(const char *target)
{
	struct stat status;

	if (is_pid_list(target) || stat(target, &status) < 0 ||
	    !(S_ISREG(status.st_mode) || S_ISFIFO(status.st_mode)))
		return NULL;

	/* A pipe that nobody writes to must not hold us up. */
	int fd = open(target, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd < 0)
		return NULL;
	fcntl(fd, F_SETFL, 0);
	return allocated(fdopen(fd, "r"));
}

enum imported imported_load(const char *target, struct tgpi_recording *recording)
{
	FILE *file = open_file(target);

	if (!file)
		return NOT_AN_IMPORT;

	struct tgpi_snapshot *process = allocated(tgpi_snapshot_new());
	struct tgpi_compiler_events *events = NULL;
	int rc = tgpi_import(file, process, &events);

	fclose(file);
	if (rc == 0) {
		scope_trace_add(process);
		process->trace->compiler = events;
		recording->processes = allocated(calloc(1, sizeof(void *)));
		recording->processes[recording->process_count++] = process;
		return IMPORTED;
	}
	tgpi_snapshot_free(process);
	if (rc == -ENODATA)
		return NOT_AN_IMPORT;
	complain(target, "%s",
		 rc == -EMEDIUMTYPE ? "it is a recording of JFR: convert it with jfr print --json"
				    : strerror(-rc));
	return IMPORT_FAILED;
}

#include "tools/counterstat/processes.h"

#include "base/json.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <tagperf/reader.h>
#include <unistd.h>

static void print_json(pid_t pid, const struct tgp_snapshot *snapshot)
{
	TGPI_BUFFER(json, 512);

	tgpi_buffer_printf(&json, "{\"pid\": %d", (int)pid);
	tgpi_json_add_member(&json, "program", snapshot->program);
	tgpi_json_add_member(&json, "command", snapshot->command);
	tgpi_buffer_add_text(&json, "}\n");
	fwrite(allocated(json.failed ? NULL : json.bytes), 1, json.length, stdout);
}

static void print_process(const struct arguments *arguments, pid_t pid,
			  const struct tgp_snapshot *snapshot)
{
	if (arguments->format == FORMAT_JSON) {
		print_json(pid, snapshot);
		return;
	}
	printf("%d ", (int)pid);
	tgpi_text_print(stdout, arguments->verbose ? snapshot->command : snapshot->program);
	putchar('\n');
}

int list_processes(const struct arguments *arguments)
{
	DIR *processes = opendir("/proc");

	if (!processes) {
		complain("/proc", "%m");
		return EXIT_FAILURE;
	}
	for (const struct dirent *entry; (entry = readdir(processes));) {
		pid_t pid = (pid_t)number_in(entry->d_name, "", INT_MAX);
		const struct tgp_snapshot *snapshot;
		struct tgp_reader *reader;

		if (!pid || pid == getpid() || tgp_reader_attach(pid, &reader) != 0)
			continue;
		if (tgp_reader_sample(reader, &snapshot) == 0 &&
		    snapshot->state == TGP_STATE_RUNNING)
			print_process(arguments, pid, snapshot);
		tgp_reader_close(reader);
	}
	closedir(processes);
	return EXIT_SUCCESS;
}

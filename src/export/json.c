#include "snapshot/json.h"

#include "base/name.h"
#include "export/export.h"
#include <inttypes.h>

int tgpi_export_json_unclosed(FILE *out, const struct tgp_snapshot *snapshot)
{
	fprintf(out,
		"{\"pid\": %d, \"state\": \"%s\", \"start_unix_ns\": %" PRId64
		", \"uptime_ns\": %" PRIu64 ", \"unix_ns\": %" PRId64,
		(int)snapshot->pid, tgpi_state_name(snapshot->state), snapshot->start_unix_ns,
		snapshot->uptime_ns, snapshot->unix_ns);

	int rc = tgpi_print_json_text(out, "program", snapshot->program);

	if (rc == 0)
		rc = tgpi_print_json_text(out, "command", snapshot->command);
	if (rc == 0)
		rc = tgpi_print_json_counters(out, snapshot);
	fputs(", \"milestones\": [", out);
	for (size_t i = 0; rc == 0 && i < snapshot->milestone_count; i++) {
		fprintf(out, "%s{\"uptime_ns\": %" PRIu64, i ? ", " : "",
			snapshot->milestones[i]->uptime_ns);
		rc = tgpi_print_json_text(out, "name", snapshot->milestones[i]->name);
		fputc('}', out);
	}
	fputc(']', out);
	tgpi_print_json_missing(out, snapshot);
	return rc;
}

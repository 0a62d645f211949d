#include "base/text.h"
#include "base/name.h"
#include "export/export.h"
#include "snapshot/quantity.h"

static void finish_heading(FILE *out, const struct tgp_snapshot *snapshot)
{
	fprintf(out, ", %s %s %s", tgpi_state_name(snapshot->state),
		snapshot->state == TGP_STATE_RUNNING  ? "for"
		: snapshot->state == TGP_STATE_KILLED ? "after at least"
						      : "after",
		tgpi_quantity(snapshot->uptime_ns, TGP_UNIT_NANOSECONDS).text);
	if (snapshot->milestone_count) {
		const struct tgp_milestone_time *last =
			snapshot->milestones[snapshot->milestone_count - 1];

		fputs("; reached ", out);
		tgpi_text_print(out, last->name);
		fprintf(out, " at %s", tgpi_quantity(last->uptime_ns, TGP_UNIT_NANOSECONDS).text);
	}
	fputc('\n', out);
}

void tgpi_export_heading(FILE *out, const struct tgp_snapshot *snapshot)
{
	if (snapshot->pid)
		fprintf(out, "Process %d", (int)snapshot->pid);
	else
		fputs("Process of unknown pid", out);
	finish_heading(out, snapshot);
}

void tgpi_export_sum_heading(FILE *out, const struct tgp_snapshot *sum)
{
	fputs("Totals", out);
	finish_heading(out, sum);
}

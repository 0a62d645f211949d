#include "tools/counterstat/scopes.h"

#include "export/export.h"
#include "snapshot/json.h"
#include "snapshot/table.h"

void print_scopes(FILE *out, const struct tgp_snapshot *snapshot, const struct arguments *arguments)
{
	tgpi_export_heading(out, snapshot);
	if (arguments->stacks)
		tgpi_export_stacks(out, snapshot);
	if (arguments->tree)
		tgpi_print_call_tree(out, snapshot);
	tgpi_print_losses(out, snapshot, "");
}

int print_json_with_scopes(FILE *out, const struct tgp_snapshot *snapshot,
			   const struct arguments *arguments)
{
	int rc = tgpi_export_json_unclosed(out, snapshot);

	if (rc == 0 && arguments->stacks)
		rc = tgpi_export_json_threads(out, snapshot);
	if (rc == 0 && arguments->tree)
		rc = tgpi_print_json_call_tree(out, snapshot);
	fputs("}\n", out);
	return rc;
}

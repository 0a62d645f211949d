/* The scopes that each thread is in. */
#include "base/text.h"
#include "export/export.h"
#include "snapshot/json.h"
#include "snapshot/quantity.h"
#include "snapshot/table.h"
#include <inttypes.h>

static void print_thread(FILE *out, const struct tgp_thread *thread)
{
	fprintf(out, "Thread %d", (int)thread->tid);
	if (*thread->name) {
		fputs(" \"", out);
		tgpi_text_print(out, thread->name);
		fputc('"', out);
	}
	fprintf(out, "%s%s\n", thread->is_main ? " (main)" : "",
		thread->call_count ? ":" : ": in no scope");
	for (size_t i = 0; i < thread->call_count; i++) {
		const struct tgp_open_call *call = thread->calls[i];

		fprintf(out, "%11s", tgpi_quantity(call->elapsed_ns, TGP_UNIT_NANOSECONDS).text);
		tgpi_print_node_name(out, call->node, (uint32_t)i);
		fputc('\n', out);
	}
}

void tgpi_export_stacks(FILE *out, const struct tgp_snapshot *snapshot)
{
	if (!snapshot->thread_count)
		fputs("No thread that has used a scope is left.\n", out);
	for (size_t i = 0; i < snapshot->thread_count; i++)
		print_thread(out, snapshot->threads[i]);
}

static int print_json_thread(FILE *out, const struct tgp_thread *thread)
{
	fprintf(out, "{\"tid\": %d, \"main\": %s", (int)thread->tid,
		thread->is_main ? "true" : "false");

	int rc = tgpi_print_json_text(out, "name", thread->name);

	fputs(", \"scopes\": [", out);
	for (size_t i = 0; rc == 0 && i < thread->call_count; i++) {
		const struct tgp_open_call *call = thread->calls[i];

		fprintf(out, "%s{\"name\": \"%s\", \"elapsed_ns\": %" PRIu64, i ? ", " : "",
			call->node->timer->name, call->elapsed_ns);
		if (call->node->label)
			rc = tgpi_print_json_text(out, "label", call->node->label);
		fputc('}', out);
	}
	fputs("]}", out);
	return rc;
}

int tgpi_export_json_threads(FILE *out, const struct tgp_snapshot *snapshot)
{
	int rc = 0;

	fputs(", \"threads\": [", out);
	for (size_t i = 0; rc == 0 && i < snapshot->thread_count; i++) {
		fputs(i ? ", " : "", out);
		rc = print_json_thread(out, snapshot->threads[i]);
	}
	fputc(']', out);
	return rc;
}

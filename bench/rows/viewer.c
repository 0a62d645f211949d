/* The viewer in Chromium. viewer/driver.js takes each sample, and checks the work. */
#include "process.h"
#include "rows/rows.h"
#include "table.h"
#include <err.h>
#include <stdlib.h>

#define ROUNDS 5

static struct process driver;

static double sample_case(struct variant *variant)
{
	const char *name = variant->context;
	char line[64], *end = line;

	dprintf(driver.input, "%s\n", name);

	double figure = fgets(line, sizeof(line), driver.output) ? strtod(line, &end) : 0;

	if (end == line)
		errx(EXIT_FAILURE, "the viewer's driver gave no figure for %s", name);
	return figure;
}

static void case_row(const char *title, const char *name, const char *unit, double target)
{
	struct variant ours = { .sample = driver.pid ? sample_case : NULL,
				.context = (void *)name };

	measure(ROUNDS, &ours);
	table_row((struct row){ title, unit, &ours, "-", NULL, AMOUNT, target });
}

void viewer_rows(void)
{
	/* configure looks for Chromium only if it has found Node.js. */
	if (*CHROMIUM)
		driver = process_start_argv((const char *[]){ NODE, VIEWER_DRIVER, CHROMIUM,
							      TAGPERF_PROGRAM, PROGRAMS_DIR, LODASH,
							      NULL });
	case_row("Size of the saved page", "size", "MB", 5);
	case_row("Page, until usable", "open", "ms", 1000);
	case_row("Expand in 1M nodes, saved", "expand-saved", "ms", 100);
	case_row("Expand in 1M nodes, served", "expand-served", "ms", 100);
	if (driver.pid)
		process_finish(&driver);
}

/* The viewer's page: as a server sends it, or saved with a profile's data in it. */
#ifndef TGPI_VIEWER_PAGE_H
#define TGPI_VIEWER_PAGE_H

#include "analysis/analysis.h"
#include "base/span.h"
#include <stdio.h>

struct tgpi_page {
	const struct tgpi_recording *recording;
	const struct tgpi_recording *baseline; /* NULL if there is nothing to compare with */
	const char *name;
	const char *baseline_name;
	struct tgpi_analysis_options options;
	uint32_t max_calls; /* on the timeline */
};

struct tgpi_span tgpi_page_template(void);

/* Return: 0 or -errno. */
int tgpi_page_write(FILE *out, const struct tgpi_page *page);

#endif

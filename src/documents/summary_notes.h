/* All that a run dropped, abandoned or left open, whichever view it concerns. */
#ifndef TGPI_DOCUMENTS_SUMMARY_NOTES_H
#define TGPI_DOCUMENTS_SUMMARY_NOTES_H

#include "analysis/analysis.h"
#include <stdio.h>

/* Add the member "notes". */
void tgpi_print_summary_notes(FILE *out, const struct tgpi_analysis *analysis);

#endif

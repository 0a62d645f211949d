/* Cutting a JSON array of objects into its items, so that one at a time is in memory. */
#ifndef TGPI_IMPORT_JSON_ITEMS_H
#define TGPI_IMPORT_JSON_ITEMS_H

#include "base/buffer.h"
#include <stdio.h>

enum tgpi_json_item {
	TGPI_JSON_OBJECT,
	TGPI_JSON_END,	 /* of the array */
	TGPI_JSON_CUT,	 /* the file ends first */
	TGPI_JSON_OTHER, /* something that is no object */
};

/* Replace the contents of @out with the next item, less its indentation. */
enum tgpi_json_item tgpi_json_next_item(FILE *in, struct tgpi_buffer *out);

#endif

/* The text of a source in V8's dump. */
#ifndef TGPI_IMPORT_V8_SOURCE_H
#define TGPI_IMPORT_V8_SOURCE_H

#include "base/buffer.h"
#include "import/v8_marker.h"
#include "snapshot/compiler_events.h"

/*
 * @in starts after the line of @marker, and is moved past the end line. Looking ahead in vain is
 * paid from *@budget, in bytes, which keeps the whole dump linear.
 * Return: false if the source is cut off; @in is then at what follows the cut.
 */
bool tgpi_v8_source_find(struct tgpi_scan *in, const struct tgpi_v8_marker *marker, size_t *budget,
			 struct tgpi_scan *text);

/*
 * Fill the empty @out with @text as UTF-8. @has_crlf: each LF has been given a CR.
 * Return: the unit of which each escape is one.
 */
enum tgpi_position_unit tgpi_v8_source_unescape(struct tgpi_buffer *out, struct tgpi_scan text,
						bool has_crlf);

#endif

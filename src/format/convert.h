/* One conversion in full: its flags, width and precision, and the sink's limit. */
#ifndef TGPI_FORMAT_CONVERT_H
#define TGPI_FORMAT_CONVERT_H

#include "format/piece.h"
#include "format/sink.h"

/* @conversion has the values of its stars filled in. @word is as format.h captures it. */
void tgpi_convert_word(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
		       uint64_t word);

/* @bytes may be NULL. Otherwise, @length is within the precision. */
void tgpi_convert_string(struct tgpi_sink *sink, const struct tgpi_conversion *conversion,
			 const char *bytes, size_t length);

#endif

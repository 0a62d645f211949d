/* Writing the fields of tagperf-profile(5). A want of memory is left in the buffer. */
#ifndef TGPI_SNAPSHOT_PUT_H
#define TGPI_SNAPSHOT_PUT_H

#include "base/buffer.h"
#include <stdint.h>

void tgpi_put_number(struct tgpi_buffer *out, uint64_t number);
void tgpi_put_signed(struct tgpi_buffer *out, int64_t number);
void tgpi_put_text(struct tgpi_buffer *out, const char *text);

/* Little-endian, in @size bytes. */
void tgpi_put_fixed(struct tgpi_buffer *out, uint64_t number, size_t size);
void tgpi_store_fixed(char *place, uint64_t number, size_t size);

/* What is put between these two gets its length in front. They nest. */
size_t tgpi_put_begin(struct tgpi_buffer *out);
void tgpi_put_end(struct tgpi_buffer *out, size_t begun);

#endif

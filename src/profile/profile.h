/* Snapshots as a file of tagperf-profile(5). */
#ifndef TGPI_PROFILE_PROFILE_H
#define TGPI_PROFILE_PROFILE_H

#include "base/buffer.h"
#include "snapshot/profile_format.h"
#include "snapshot/trace.h"

/*
 * Fill the empty @out with a whole file. @traces, or any of them, may be NULL.
 * Return: 0 or -ENOMEM.
 */
int tgpi_profile_encode(struct tgpi_buffer *out, const struct tgp_snapshot *const *processes,
			const struct tgpi_trace *const *traces, size_t count);

/*
 * The same, a process at a time. @ends starts empty too, and notes where each one ends in @out.
 * A want of memory is left in the buffers, and finishing reports it.
 */
void tgpi_profile_add(struct tgpi_buffer *out, struct tgpi_buffer *ends,
		      const struct tgp_snapshot *process, const struct tgpi_trace *trace);
int tgpi_profile_finish(struct tgpi_buffer *out, const struct tgpi_buffer *ends);

/* The parts of a block. */
void tgpi_profile_put_sections(struct tgpi_buffer *out, const struct tgp_snapshot *snapshot);
void tgpi_profile_put_trace(struct tgpi_buffer *out, const struct tgpi_trace *trace);
void tgpi_profile_put_compiler(struct tgpi_buffer *out, const struct tgpi_trace *trace);

/* A section of @count records, unless that is 0. */
void tgpi_profile_put_list(struct tgpi_buffer *out, const struct tgpi_trace *trace,
			   enum tgpi_section_type type, size_t count,
			   void (*put_record)(struct tgpi_buffer *, const struct tgpi_trace *,
					      size_t));

#endif

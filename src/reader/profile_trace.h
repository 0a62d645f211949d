/* From the sections of a profile's block to a trace. */
#ifndef TGPI_READER_PROFILE_TRACE_H
#define TGPI_READER_PROFILE_TRACE_H

#include "reader/take.h"

/*
 * Give @snapshot the trace in the sections @by_type, if there is one.
 * Return: 0, -ENOMEM, or -EBADMSG with the cause named.
 */
int tgpi_profile_take_trace(struct tgpi_cursor *by_type, struct tgpi_snapshot *snapshot);

#endif

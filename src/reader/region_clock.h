/* Whether, and how, this process's clock tells the time of a region's writer. */
#ifndef TGPI_READER_REGION_CLOCK_H
#define TGPI_READER_REGION_CLOCK_H

#include "base/format.h"
#include <stdbool.h>
#include <sys/types.h>

bool tgpi_region_is_of_this_boot(const struct tgpi_region_header *header);

/* For a running writer, whose lock a network file system may show from far away. */
bool tgpi_region_runs_elsewhere(const struct tgpi_region_header *header);

/* Return: what to add, modulo 2^64, to our ticks of @source to get those of the process @pid. */
uint64_t tgpi_tick_offset_of(pid_t pid, uint32_t source);

#endif

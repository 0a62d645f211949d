#include "reader/region_clock.h"

#include "base/clock.h"
#include "base/identity.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The writer's first estimate of its rate is this good, with room to spare. */
#define RATE_TOLERANCE 0.01
#define AGE_TOLERANCE_NS 1e9

bool tgpi_region_is_of_this_boot(const struct tgpi_region_header *header)
{
	char boot_id[TGPI_BOOT_ID_SIZE];

	tgpi_boot_id_read(boot_id);
	return *boot_id && memcmp(boot_id, header->boot_id, sizeof(boot_id)) == 0;
}

/* A container may have a boot id of its own, so our ticks must also give the wrong age. */
bool tgpi_region_runs_elsewhere(const struct tgpi_region_header *header)
{
	if (!*header->boot_id || tgpi_region_is_of_this_boot(header))
		return false;
	if (!tgpi_tick_source_readable(header->tick_source))
		return true;

	double ticks = (double)tgpi_ticks_from(header->tick_source) - (double)header->start_ticks;
	double age_ns = (double)tgpi_clock_ns(CLOCK_REALTIME) - (double)header->start_unix_ns;
	double error_ns = __builtin_fabs(ticks * header->tick_length_ns - age_ns);

	return error_ns > AGE_TOLERANCE_NS + age_ns * RATE_TOLERANCE;
}

/* The first line is "monotonic SECONDS NANOSECONDS": see time_namespaces(7). */
static uint64_t monotonic_offset_in(const char *path)
{
	FILE *file = fopen(path, "re");
	char line[80], *rest;
	uint64_t offset = 0;

	if (!file)
		return 0;
	if (fgets(line, sizeof(line), file)) {
		offset = (uint64_t)strtoll(line + strcspn(line, " "), &rest, 10) *
			 TGPI_NS_PER_SECOND;
		offset += strtoull(rest, NULL, 10);
	}
	fclose(file);
	return offset;
}

uint64_t tgpi_tick_offset_of(pid_t pid, uint32_t source)
{
	char path[48];

	if (source != TGPI_TICKS_MONOTONIC)
		return 0;
	snprintf(path, sizeof(path), "/proc/%d/timens_offsets", (int)pid);
	return monotonic_offset_in(path) - monotonic_offset_in("/proc/self/timens_offsets");
}

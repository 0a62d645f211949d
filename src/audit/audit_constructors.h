/* Timing each object's constructors, of which the audit interface says nothing. */
#ifndef TGPI_AUDIT_CONSTRUCTORS_H
#define TGPI_AUDIT_CONSTRUCTORS_H

#include "audit/audit_format.h"
#include <link.h>

/*
 * Have the constructors of @object timed into @interval, if that can be done safely. It has been
 * mapped but not relocated, and is never unloaded.
 */
void tgpi_audit_time_constructors(const struct link_map *object,
				  struct tgpi_audit_interval *interval);

/* Set *@time to now, unless this is a forked child, which shares its parent's file. */
void tgpi_audit_stamp(uint64_t *time);

#endif

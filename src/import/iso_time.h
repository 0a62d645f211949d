/* ISO 8601, as Java prints it. Both return false if @text is anything else. */
#ifndef TGPI_IMPORT_ISO_TIME_H
#define TGPI_IMPORT_ISO_TIME_H

#include <stdbool.h>
#include <stdint.h>

/* "2024-05-06T07:08:09.123456789+02:00", from 1970 on. The result fits 63 bits. */
bool tgpi_parse_iso_time(const char *text, uint64_t *unix_ns);

/* "PT1H2M3.000000004S" */
bool tgpi_parse_iso_duration(const char *text, uint64_t *ns);

#endif

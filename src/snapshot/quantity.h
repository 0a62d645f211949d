/* Amounts for people to read. None of it follows the locale. */
#ifndef TGPI_SNAPSHOT_QUANTITY_H
#define TGPI_SNAPSHOT_QUANTITY_H

#include <tagperf/snapshot.h>

struct tgpi_quantity {
	char text[32];
};

/* Times and sizes get a fitting unit and three digits, as in "21.3 ms"; counts stay exact. */
struct tgpi_quantity tgpi_quantity(uint64_t amount, enum tgp_unit unit);
struct tgpi_quantity tgpi_signed_quantity(int64_t amount, enum tgp_unit unit);

#endif

/* Version 2 of the file in which a HotSpot JVM keeps its counters. */
#ifndef TGPI_SNAPSHOT_HSPERFDATA_FORMAT_H
#define TGPI_SNAPSHOT_HSPERFDATA_FORMAT_H

#include <stdint.h>

#define TGPI_HSPERF_MAGIC "\xca\xfe\xc0\xc0"
#define TGPI_HSPERF_MAJOR 2
#define TGPI_HSPERF_NATIVE_ORDER (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#define TGPI_HSPERF_SUPPORTED 1 /* jstat hides an entry without this flag */
#define TGPI_HSPERF_MAX_SIZE (UINT32_C(256) << 20)

#define TGPI_HSPERF_FREQUENCY "sun.os.hrt.frequency"
#define TGPI_HSPERF_UPTIME "sun.os.hrt.ticks"
#define TGPI_HSPERF_START_MS "sun.rt.createVmBeginTime"
#define TGPI_HSPERF_COMMAND "sun.rt.javaCommand"
#define TGPI_HSPERF_NS_PER_MS 1000000

struct tgpi_hsperf_prologue {
	uint8_t magic[4];
	uint8_t is_little_endian;
	uint8_t major;
	uint8_t minor;
	uint8_t accessible;
	uint32_t used;
	uint32_t overflow; /* bytes of entries that did not fit */
	int64_t changed_ticks;
	uint32_t first_entry;
	uint32_t entry_count;
};

/* The offsets count from here. */
struct tgpi_hsperf_head {
	uint32_t length;
	uint32_t name_offset;
	uint32_t vector_length; /* 0 for a scalar */
	uint8_t type;		/* 'J' for int64_t, 'B' for bytes */
	uint8_t flags;
	uint8_t unit;
	uint8_t variability;
	uint32_t value_offset;
};

enum tgpi_hsperf_unit {
	TGPI_HSPERF_NONE = 1,
	TGPI_HSPERF_BYTES,
	TGPI_HSPERF_TICKS,
	TGPI_HSPERF_EVENTS,
	TGPI_HSPERF_STRING,
	TGPI_HSPERF_HERTZ,
};

enum tgpi_hsperf_variability {
	TGPI_HSPERF_CONSTANT = 1,
	TGPI_HSPERF_MONOTONIC,
	TGPI_HSPERF_VARIABLE,
};

#endif

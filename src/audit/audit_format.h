/*
 * The file that the audit module leaves for each program that a process runs. Only the recorder
 * that made its directory reads it. Times are of CLOCK_MONOTONIC, and 0 until they have come.
 */
#ifndef TGPI_AUDIT_FORMAT_H
#define TGPI_AUDIT_FORMAT_H

#include "base/format.h"

#define TGPI_AUDIT_PREFIX ".loader-"
#define TGPI_AUDIT_MAGIC UINT64_C(0x31726564616f6c74) /* "tloader1" when little-endian */
#define TGPI_AUDIT_MAX_OBJECTS 1024
#define TGPI_AUDIT_NAME_SIZE 64

struct tgpi_audit_interval {
	uint64_t start_ns;
	uint64_t end_ns;
};

struct tgpi_audit_object {
	struct tgpi_audit_interval loading; /* from the start of the search */
	struct tgpi_audit_interval constructors;
	char name[TGPI_AUDIT_NAME_SIZE]; /* the file's, cut to leave a NUL */
};

struct tgpi_audit_file {
	uint64_t magic; /* stored last, with release */
	int32_t pid;
	int32_t parent_pid;
	int64_t unix_offset_ns; /* CLOCK_REALTIME less CLOCK_MONOTONIC */
	uint64_t entered_ns;	/* the module's own start */
	uint64_t ready_ns;
	uint64_t loaded_ns; /* the latest object before the relocation */
	uint64_t relocated_ns;
	uint64_t main_ns;
	uint64_t exit_ns;
	struct tgpi_audit_interval program_constructors;
	uint32_t object_count; /* stored with release */
	uint32_t lost_objects;
	uint32_t arguments_size;
	char arguments[TGPI_MAX_STRING + 1]; /* each with its NUL */
	struct tgpi_audit_object objects[TGPI_AUDIT_MAX_OBJECTS];
};

#endif

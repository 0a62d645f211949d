/* From one file of the audit module to the stages of its process. */
#ifndef TAGPERF_RECORD_LOADER_STAGES_H
#define TAGPERF_RECORD_LOADER_STAGES_H

#include "audit/audit_format.h"
#include "snapshot/model.h"

/* What the file does not know, on its clock. */
struct process_bounds {
	uint64_t exec_ns; /* 0 unless the recorder itself started the process */
	uint64_t end_ns;  /* for a process that did not call exit(); 0 if it is unknown */
};

/* Move the start of @snapshot back to that of the process, and add the stages to its trace. */
void loader_stages_add(struct tgpi_snapshot *snapshot, const struct tgpi_audit_file *file,
		       struct process_bounds bounds);

#endif

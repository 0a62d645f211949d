/* What the files behind targets.h share. */
#ifndef TOOLS_COMMON_TARGET_LIST_H
#define TOOLS_COMMON_TARGET_LIST_H

#include "query/tally.h"
#include "tools/common/targets.h"
#include <sys/types.h>

struct target {
	char *name;	 /* the pid or the path */
	size_t index;	 /* of the process in its file */
	pid_t inner_pid; /* what the process calls itself; 0 unless it was named by pid */
	bool is_from_directory;
	bool is_unread;		   /* the latest attempt failed, and that has been reported */
	bool is_duplicate;	   /* another target has its values */
	struct tgp_reader *reader; /* NULL if it could not be opened, and for a duplicate */
	struct tgpi_sample sample; /* its now is NULL until one was taken */
};

struct targets {
	struct target *list;
	size_t count;
	size_t capacity;
	char **directories;
	size_t directory_count;
	void *known_names; /* a tsearch() tree, so that nothing is opened twice */
	size_t failures;
	uint64_t sampled_ns;
	uint64_t elapsed_ns;
	struct tgpi_pool pool; /* for the lists that the latest sample gave */
	struct tgpi_tally tally;
	bool keeps_counts;
	bool wants_traces;
};

/* Open what is new in the directories, and try again what could not be opened there. */
void targets_rescan(struct targets *targets);

/* Report the reader's error, unless @target has failed the time before too. */
void targets_fail(struct targets *targets, struct target *target);

/* Close @target, and let its name be added again. The caller takes it off the list. */
void targets_release(struct targets *targets, struct target *target);

#endif

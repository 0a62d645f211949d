/* Private temporary folders, which do not pile up when their makers are killed. */
#ifndef TOOLS_COMMON_SCRATCH_H
#define TOOLS_COMMON_SCRATCH_H

#include <stdbool.h>

struct scratch {
	char *path; /* NULL while there is none */
	int fd;	    /* its lock says that the maker lives */
};

/* First removes those that this user's dead tools left in @parent. Return: false, with errno. */
bool scratch_make(const char *parent, struct scratch *out);

/* Remove it, if there is one, with all that is in it. A failure is reported. */
void scratch_remove(struct scratch *scratch);

#endif

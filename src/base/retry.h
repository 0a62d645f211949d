/* glibc's TEMP_FAILURE_RETRY(), for the C libraries that lack it. */
#ifndef TGPI_BASE_RETRY_H
#define TGPI_BASE_RETRY_H

#include <errno.h>
#include <unistd.h>

#ifndef TEMP_FAILURE_RETRY
#define TEMP_FAILURE_RETRY(call) \
	({ \
		long outcome_; \
		while ((outcome_ = (call)) < 0 && errno == EINTR) \
			continue; \
		outcome_; \
	})
#endif

#endif

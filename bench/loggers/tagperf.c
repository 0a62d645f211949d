#include "loggers/with_tagperf.h"
#include <err.h>
#include <stdlib.h>

#define OUTPUT "gc+heap:file=" LOG_FILE ":utctime,tid,level,tags:filecount=0"

static const char *const outputs[] = {
	[ASYNCHRONOUS] = OUTPUT ",async=stall",
	[BUFFERED] = OUTPUT ",buffer=64k",
	[WRITE_PER_LINE] = OUTPUT,
};

static void configure(const char *text)
{
	if (tgp_log_configure(text) != 0)
		errx(EXIT_FAILURE, "cannot apply -Xlog:%s", text);
}

void logger_open(enum delivery delivery)
{
	configure("disable"); /* stdout is the pipe to the benchmark */
	configure(outputs[delivery]);
}

void logger_prepare_thread(void)
{
}

void logger_flush(void)
{
	tgp_log_flush();
}

DEFINE_SINGLE_SITES

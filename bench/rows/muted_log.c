#include "peers/quill.h"
#include "peers/spdlog.h"
#include "rows/rows.h"
#include "table.h"
#include <tagperf.h>

#define ROUNDS 2000

static void muted_loop(void)
{
	BENCH_LOOP(tgp_debug("gc+heap", "moved %d of %d objects in %d us to %s", turn, 4096, 17,
			     "old-space-01"))
}

void muted_log_rows(void)
{
	struct variant ours = timed_loop(muted_loop);
	struct variant quill = timed_loop(IF_QUILL(quill_muted_loop));
	struct variant global = timed_loop(IF_QUILL(quill_global_muted_loop));
	struct variant plain = timed_loop(IF_SPDLOG(spdlog_muted_loop));
	struct variant guarded = timed_loop(IF_SPDLOG(spdlog_guarded_loop));

	measure(ROUNDS, &ours, &quill, &global, &plain, &guarded);
	table_row((struct row){ "Muted log statement", "ns", &ours, "quill", &quill, TIMES_CHEAPER,
				1 });
	table_row((struct row){ "Muted log statement", "ns", &ours, "quill, global logger", &global,
				TIMES_CHEAPER, 0 });
	table_row((struct row){ "Muted log statement", "ns", &ours, "spdlog", &plain, TIMES_CHEAPER,
				20 });
	table_row((struct row){ "Muted log statement", "ns", &ours, "spdlog, guarded", &guarded,
				TIMES_CHEAPER, 0 });
}

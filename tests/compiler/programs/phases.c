/* A compiler with one phase as a scope, and one that is posted afterwards. */
#include <tagperf.h>

int main(void)
{
	struct tgp_compilation job = tgp_compilation_make(1, "f", "jit");
	{
		PERF_PHASE_SCOPE(&job, TGP_PHASE("parse"), 0);
	}

	struct tgp_ticks start = tgp_ticks_now();

	tgp_phase_post(&job, TGP_PHASE("emit"), 0, &start);
	return 0;
}

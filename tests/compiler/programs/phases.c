/* A compiler that runs in a constructor and again in main(). */
#include <tagperf.h>
#include <unistd.h>

__attribute__((constructor)) static void compile(void)
{
	static uint64_t id;
	struct tgp_compilation job = tgp_compilation_make(id++, "f", "jit");
	struct tgp_ticks start = tgp_ticks_now();
	{
		PERF_PHASE_SCOPE(&job, TGP_PHASE("parse"), 1);

		usleep(10000);
	}
	tgp_phase_post(&job, TGP_PHASE("all"), 0, &start);
}

int main(void)
{
	compile();
	return 0;
}

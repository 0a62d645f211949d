/* Uses the library before, in and after main(). With no arguments it never calls tgp_init(). */
#include <tagperf.h>

static void step(const char *where)
{
	PERF_COUNTER_SCOPE();
	PERF_COUNTER_INC("steps");
	tgp_info("gc", "in %s", where);
}

__attribute__((constructor(101))) static void before_main(void)
{
	step("a constructor");
}

__attribute__((destructor)) static void after_main(void)
{
	step("a destructor");
}

int main(int argc, char **argv)
{
	if (argc > 1 && tgp_init(&argc, argv, 0) != 0)
		return 1;
	step("main");
	return 0;
}

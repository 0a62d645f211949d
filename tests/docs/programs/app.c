/*
 * The program that the shell examples speak of, with the names that they use. With --stay, it goes
 * on until its standard input ends. Some examples compile it without the library.
 */
#include <poll.h>
#include <stdio.h>
#include <string.h>

#ifdef WITH_TAGPERF
#include <tagperf.h>

static void compile(void)
{
	static const char text[] = "function square(side) { return side * side; }";
	struct tgp_compilation job = tgp_compilation_make(7, "measure", "jit");
	struct tgp_source source = tgp_source_make("square", text, strlen(text), 80);
	PERF_PHASE_SCOPE(&job, TGP_PHASE("optimize"), 1);

	tgp_source_post(&job, &source);
	for (int i = 0; i < 3; i++)
		tgp_inlining_post(&job, TGP_INLINING_ROOT, 90, "measure", "square", &source, true,
				  "small");
}

static void parse_script(void)
{
	PERF_STARTUP_SCOPE("js.compile");
	PERF_COUNTER_SCOPE("class.link");

	PERF_COUNTER_ADD("js.heap.allocated", 64);
	PERF_GAUGE_SET("heap.used", 64);
	tgp_debug("gc+heap", "allocated");
	tgp_debug("js", "parsed");
}

static int start(int *argc, char **argv)
{
	if (tgp_init(argc, argv, 0))
		return 1;
	compile();
	parse_script();
	tgp_startup_done();
	return 0;
}
#else
#define start(argc, argv) 0
#define parse_script() ((void)0)
#endif

static int lookup(int argc, char **argv, const char *option)
{
	return argc > 1 && strcmp(argv[1], option) == 0;
}

int main(int argc, char **argv)
{
	struct pollfd input = { .fd = 0, .events = POLLIN };

	if (start(&argc, argv))
		return 1;
	if (!lookup(argc, argv, "--stay"))
		return 0;
	puts("ready");
	fflush(stdout);
	while (poll(&input, 1, 20) == 0)
		parse_script();
	return 0;
}

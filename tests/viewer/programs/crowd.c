/*
 * usage: crowd COUNTERS DECISIONS
 * More than a page shows at once, and sources that are hard to find a place in.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>

#define DECISIONS_EACH 12000
#define LONG_LINES 10000

static void register_counters(long count)
{
	struct tgp_counter *counter;
	char name[64];

	for (long i = 0; i < count; i++) {
		snprintf(name, sizeof(name), "shard.s%ld.item%ld", i / 1000, i);
		if (tgp_counter_register(name, TGP_UNIT_NONE, NULL, &counter) == 0)
			tgp_counter_add(counter, (uint64_t)i);
	}
	PERF_COUNTER_ADD("constructor", UINT64_MAX);
	PERF_GAUGE_SET("constructor.__proto__", INT64_MIN + 1);
	(void)!tgp_counter_register("not a name", TGP_UNIT_NONE, NULL, &counter);
}

static void post_calls_of_target(uint64_t id, const char *name, const char *text, size_t length)
{
	struct tgp_compilation job = tgp_compilation_make(id, name, "jit");
	const struct tgp_source source = tgp_source_make(name, text, length, 0);

	tgp_source_post(&job, &source);
	for (size_t i = 0; i + strlen("target") <= length; i++)
		if (memcmp(text + i, "target", strlen("target")) == 0)
			tgp_inlining_post(&job, TGP_INLINING_ROOT, (int64_t)i, name, "target", NULL,
					  false, "cold");
}

static void post_sources(void)
{
	static const char odd[] = "é€😀 target()\r\n\xff\xc3 \0 target()\r😀\ttarget()";
	static char text[LONG_LINES * sizeof("step();\r\n")];
	char *end = stpcpy(text, "target();\r\n");

	for (int i = 2; i < LONG_LINES; i++)
		end = stpcpy(end, "step();\r\n");
	end = stpcpy(end, "target();");
	post_calls_of_target(1, "odd", odd, sizeof(odd) - 1);
	post_calls_of_target(2, "long", text, (size_t)(end - text));
}

static void post_decisions(long count)
{
	for (long i = 0; i < count; i++) {
		struct tgp_compilation job =
			tgp_compilation_make((uint64_t)(3 + i / DECISIONS_EACH), "wide", "jit");

		tgp_inlining_post(&job, TGP_INLINING_ROOT, i, "wide", "leaf", NULL, false,
				  "too wide");
	}
}

int main(int argc, char **argv)
{
	if (argc < 3)
		return 2;
	register_counters(strtol(argv[1], NULL, 10));
	post_sources();
	post_decisions(strtol(argv[2], NULL, 10));
	return 0;
}

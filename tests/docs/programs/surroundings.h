/* What the pages' fragments of C take for granted. CALLS calls the functions that a page defines.
 */
#include <err.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <tagperf.h>
#include <tagperf/yaml.h>
#include <unistd.h>

enum {
	AGES = 3
};

struct request;

int argc, verbose = 1, id = 7;
char **argv;
size_t count = 1, freed = 512, length = 4, start_in_script;
const char *name = "norm", *function_name = "measure", *peer = "client";
const char *text = "x * x", *request = "GET /";
void *heap, *graph, *console;
jmp_buf on_error;
struct tgp_compilation job;
struct tgp_source norm_source;

struct space {
	const char *name;
} spaces[] = { { "eden" } };

struct page {
	struct page *next;
} first_page, *pages = &first_page;

#define respond(request) ((void)(request))
#define number_values(graph) ((void)(graph))
#define count_survivors(age) ((size_t)(age))
#define heap_dump(heap, out) fprintf(out, "%p\n", heap)
#define console_append(console, level, text) printf("%p %d %s\n", console, level, text)

static inline void run_script(void)
{
	PERF_SCOPE_BEGIN("script");
	longjmp(on_error, 1);
}

static inline void handle_next_event(void)
{
	static int events;

	if (events++)
		exit(0);
	raise(SIGHUP);
}

static inline void die_through(void (*handler)(int))
{
	int status = 0;

	if (fork() == 0) {
		signal(SIGTERM, handler);
		raise(SIGTERM);
		_exit(0);
	}
	if (wait(&status) < 0 || !WIFSIGNALED(status))
		errx(1, "the handler did not end the process");
}

#if defined PAGE_PERF_HISTOGRAM_SCOPE_3
#define CALLS serve(NULL)
#elif defined PAGE_tgp_log_callback_register_3
#define CALLS tgp_info("gc", "for the console")
#elif defined PAGE_tgp_log_flush_3
#define CALLS die_through(on_crash)
#elif defined PAGE_tgp_tagset_register_3
void script_log(const char *tags, const char *text);
#define CALLS script_log("script", "hello")
#elif defined PAGE_tgp_yaml_load_3
void serve(void);
#define CALLS tgp_yaml_load("tagperf.yaml") < 0 ? exit(1) : serve()
#else
#define CALLS
#endif

static int example(void);

int main(int given_count, char **given)
{
	argc = given_count;
	argv = given;
	job = tgp_compilation_make(id, function_name, "jit");
	norm_source = tgp_source_make(name, text, length, 0);
	tgp_info("gc", "a tag that the examples select");
	return example();
}

/* A library that is slow to relocate and to construct. */
#include <unistd.h>

int library_answer(void);

/* As much static TLS as jemalloc asks for. */
static __thread volatile char cache[2700] __attribute__((tls_model("initial-exec")));
static int constructed;

static int plain_answer(void)
{
	return 41 + constructed + cache[0];
}

__attribute__((used)) static int (*choose_answer(void))(void)
{
	usleep(20000);
	return plain_answer;
}

static int answer(void) __attribute__((ifunc("choose_answer")));

__attribute__((constructor)) static void construct_library(int count, char **arguments)
{
	usleep(30000);
	constructed += count > 0 && arguments[0] && !arguments[count];
}

int library_answer(void)
{
	return answer();
}

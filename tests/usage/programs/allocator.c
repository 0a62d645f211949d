/* A host that counts, times and logs inside its own malloc(), which libc and tagperf call too. */
#include <pthread.h>
#include <stdlib.h>
#include <tagperf.h>

void *libc_malloc(size_t size) __asm__("__libc_malloc");

void *malloc(size_t size)
{
	PERF_COUNTER_SCOPE("malloc");
	PERF_COUNTER_ADD("malloc.bytes", size);
	if (size == 12345)
		tgp_info("malloc", "%zu bytes", size);
	return libc_malloc(size);
}

static void *allocate(void *unused)
{
	void *volatile block = malloc(12345);

	(void)unused;
	free(block);
	return NULL;
}

int main(void)
{
	for (int i = 0; i < 5; i++) {
		pthread_t thread;

		pthread_create(&thread, NULL, allocate, NULL);
		pthread_join(thread, NULL);
	}
	return 0;
}

/*
 * A test links this, and a program has it preloaded. There SCARCITY=7 refuses the seventh
 * allocation and SCARCITY=7+ all from the seventh on, and the file "refused" shows that it did.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#pragma GCC visibility push(default)
#include "scarcity.h"

static unsigned long first_refused, made;
static bool is_lasting, is_preloaded;
static __thread __attribute__((tls_model("initial-exec"))) unsigned long from_heap;

void scarcity_begin(unsigned long number, bool lasting)
{
	made = 0;
	is_lasting = lasting;
	__atomic_store_n(&first_refused, number, __ATOMIC_SEQ_CST);
}

bool scarcity_end(void)
{
	return __atomic_exchange_n(&first_refused, 0, __ATOMIC_SEQ_CST) <= made;
}

unsigned long heap_requests(void)
{
	return from_heap;
}

/* Other libraries' constructors have run by now. What the program starts is left alone. */
__attribute__((constructor)) static void obey_environment(void)
{
	const char *setting = getenv("SCARCITY");
	char *end;

	if (!setting)
		return;

	unsigned long number = strtoul(setting, &end, 10);

	is_preloaded = true;
	scarcity_begin(number, *end == '+');
	unsetenv("SCARCITY");
	unsetenv("LD_PRELOAD");
}

static bool refuses(void)
{
	unsigned long first = __atomic_load_n(&first_refused, __ATOMIC_SEQ_CST);
	unsigned long number = __atomic_add_fetch(&made, 1, __ATOMIC_RELAXED);

	if (!first || number < first || (number > first && !is_lasting))
		return false;
	if (number == first && is_preloaded)
		close(open("refused", O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
	errno = ENOMEM;
	return true;
}

#define SCARCE(is_heap, type, name, parameters, arguments, refusal) \
	type name parameters \
	{ \
		static __typeof__(name) *next; \
\
		if (!next) \
			next = (__typeof__(name) *)dlsym(RTLD_NEXT, #name); \
		from_heap += (is_heap); \
		return refuses() ? (refusal) : next arguments; \
	}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
/* clang-format off */
SCARCE(1, void *, malloc, (size_t size), (size), NULL)
SCARCE(1, void *, calloc, (size_t count, size_t size), (count, size), NULL)
SCARCE(1, void *, realloc, (void *old, size_t size), (old, size), NULL)
SCARCE(1, void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), NULL)
SCARCE(1, int, posix_memalign, (void **out, size_t alignment, size_t size),
       (out, alignment, size), ENOMEM)
SCARCE(1, int, pthread_create,
       (pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *), void *argument),
       (thread, attributes, body, argument), EAGAIN)
SCARCE(0, void *, mmap, (void *at, size_t size, int access, int flags, int fd, off_t offset),
       (at, size, access, flags, fd, offset), MAP_FAILED)
SCARCE(0, int, fallocate, (int fd, int mode, off_t offset, off_t size), (fd, mode, offset, size), -1)
SCARCE(0, int, posix_fallocate, (int fd, off_t offset, off_t size), (fd, offset, size), ENOMEM)
/* clang-format on */
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* A program whose allocator is traced. */
#include <stddef.h>
#include <stdio.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__libc_malloc(size_t size);
void *malloc(size_t size);

void *malloc(size_t size)
{
	return __libc_malloc(size);
}

int main(void)
{
	return puts("allocates a buffer") < 0;
}

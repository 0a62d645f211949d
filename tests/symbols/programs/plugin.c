/* Built twice, so that two names come to lie at one address. */
#ifndef NAME
#define NAME first
#endif

static volatile int sink;

static __attribute__((noinline)) void NAME(void)
{
	sink++;
}

void plug(void)
{
	NAME();
	sink++;
}

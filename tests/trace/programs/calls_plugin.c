/* Built twice, with names of the same length, so that both have their hooks at the same offsets. */
#ifndef NAME
#define NAME from_one
#endif

void plugin(void);

static volatile int sink;

__attribute__((noinline)) static void NAME(void)
{
	sink = 1;
}

void plugin(void)
{
	NAME();
}

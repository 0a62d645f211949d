/* The tests know these line numbers. */
static volatile int sink;

static inline __attribute__((always_inline)) void inner(void)
{
	sink++;
}

static inline __attribute__((always_inline)) void middle(void)
{
	inner();
}

static __attribute__((noinline)) void f(void)
{
	middle();
}

int main(void)
{
	f();
	return 0;
}

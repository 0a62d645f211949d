/* What gcc splits and inlines into itself. */
static volatile int sink = 3;

static inline int descend(int depth) /* NOLINT(misc-no-recursion) */
{
	return depth ? descend(depth - 1) + sink : 0;
}

static __attribute__((noinline, cold)) void rare(void)
{
	sink++;
}

static inline __attribute__((always_inline)) void detour(void)
{
	sink++;
}

int main(void)
{
	if (sink == 3) {
		rare();
		detour();
	}
	return descend(sink) < 0;
}

/* Its steps sleep, side by side, and for long, so that a busy machine adds little to them. */
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define STEP_US 1000000
#define STEPS 5

static useconds_t parse_us;

#define STEP(name, us) \
	static void *name(void *unused) \
	{ \
		usleep(us); \
		return unused; \
	}

STEP(step_read, STEP_US)
STEP(step_parse, parse_us)
STEP(step_link, STEP_US)
STEP(step_verify, STEP_US)
STEP(step_write, STEP_US)

int main(int argc, char **argv)
{
	void *(*const steps[STEPS])(void *) = { step_read, step_parse, step_link, step_verify,
						step_write };
	pthread_t threads[STEPS];

	parse_us = argc > 1 ? (useconds_t)strtoul(argv[1], NULL, 10) * 1000 : STEP_US;
	for (int i = 0; i < STEPS; i++)
		if (pthread_create(&threads[i], NULL, steps[i], NULL) != 0)
			return 1;
	for (int i = 0; i < STEPS; i++)
		pthread_join(threads[i], NULL);
	return 0;
}

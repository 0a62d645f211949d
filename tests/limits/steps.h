/* Every feature of the libraries as a list of steps, to be taken in hard circumstances. */
#ifndef TESTS_LIMITS_STEPS_H
#define TESTS_LIMITS_STEPS_H

#include <tagperf.h>

/* Each line that a step logs has this once, under the tag "step". */
#define MARK "<mark>"

struct step {
	const char *name;
	void (*take)(void);
};

/* clang-format off */
#define STEP(function) { #function, function }
/* clang-format on */

/* Both end with a step without a name. The first are those that a signal handler may take. */
extern const struct step safe_steps[], other_steps[];

/* What the steps have done, which the library must show or report as missing. */
extern struct tally {
	uint64_t lines, adds, gauge_adds, scopes, refusals;
} tally;

#define TALLY(what) __atomic_add_fetch(&tally.what, 1, __ATOMIC_RELAXED)

/* Steps work without these too, but then leave out what needs one. */
extern struct handles {
	struct tgp_counter *counter;
	struct tgp_gauge *gauge;
	struct tgp_string *string;
	struct tgp_timer *timer;
	struct tgp_tagset *tagset;
} handles;

void register_handles(void);

/* Take one of the setups, which send "step" to the file steps.log. Return: 0 or -errno. */
#define SETUP_COUNT 5
int set_up(int setup);
bool setup_is_asynchronous(int setup);

void take_steps(const struct step *steps);

#endif

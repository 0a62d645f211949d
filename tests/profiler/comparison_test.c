#include "../support/harness.h"
#include "regression/comparison.h"
#include "synthetic.h"
#include <math.h>
#include <string.h>

#define SEEDS 40

static const double speeds[] = { 1, 1.08, 1.5, 0.67 };

struct findings {
	size_t calls;	       /* of any time, as slower or faster */
	size_t others;	       /* of those, the self times of functions but the odd one */
	enum tgpi_verdict odd; /* on its self time */
	double odd_share;
	double drift;
	size_t pairs;
};

/* The old program is the @plan without its odd factor, on a machine of speed 1, from tick 1. */
static struct findings compare(struct synthetic plan)
{
	struct synthetic old_plan = plan;
	struct tgpi_comparison comparison;
	struct findings findings = { 0 };
	const char *odd_name = format_text("f%u", plan.odd);

	old_plan.seed += 1000;
	old_plan.first_tick = 1;
	old_plan.speed = old_plan.odd_factor = 1;

	struct tgpi_recording *before = synthetic_record(old_plan), *after = synthetic_record(plan);

	ck_assert_int_eq(tgpi_compare(before, after, TGPI_COMPARISON_DEFAULTS, &comparison), 0);
	for (size_t i = 0; i < comparison.difference_count; i++) {
		const struct tgpi_difference *difference = &comparison.differences[i];
		bool is_called =
			difference->verdict == TGPI_SLOWER || difference->verdict == TGPI_FASTER;

		findings.calls += is_called;
		if (difference->figure != TGPI_FIGURE_SELF)
			continue;
		if (strcmp(difference->subject->name, odd_name) == 0) {
			findings.odd = difference->verdict;
			findings.odd_share = difference->share;
		} else {
			findings.others += is_called;
		}
	}
	findings.pairs = comparison.turns.pair_count;
	findings.drift = comparison.drift.ratio;
	tgpi_comparison_free(&comparison);
	synthetic_free(before);
	synthetic_free(after);
	return findings;
}

/* The promise is one false alarm in a hundred comparisons. */
START_TEST(same_program_shows_no_change_at_any_speed)
{
	unsigned int alarms = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		struct synthetic plan = { seed, 5 + seed % 11, seed ? 100 : 3000, speeds[_i],
					  .is_noisy = true };

		alarms += compare(plan).calls > 0;
	}
	ck_assert_uint_le(alarms, 1);
}
END_TEST

START_TEST(planted_tenth_is_found_and_named_at_any_speed)
{
	unsigned int found = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		struct findings findings = compare((struct synthetic){
			seed, 20, 100, speeds[_i], true, .odd = 1 + seed % 10, .odd_factor = 1.1 });

		found += findings.odd == TGPI_SLOWER;
		ck_assert_msg(findings.others == 0, "seed %u", seed);
		ck_assert_double_eq_tol(findings.odd_share, 0.1, 0.05);
		ck_assert_double_eq_tol(findings.drift / speeds[_i], 1, 0.1);
	}
	ck_assert_uint_ge(found, SEEDS * 95 / 100);
}
END_TEST

START_TEST(gain_is_called_faster)
{
	struct synthetic plan = { 1, 20, 100, 1.3, true, .odd = 4, .odd_factor = 0.8 };

	ck_assert_int_eq(compare(plan).odd, TGPI_FASTER);
}
END_TEST

START_TEST(function_that_waits_is_not_blamed_for_the_drift)
{
	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		struct synthetic plan = {
			seed, 15, 100, seed % 2 ? 1.5 : 0.67, true, .odd = 9, .odd_waits = true
		};

		enum tgpi_verdict verdict = compare(plan).odd;

		ck_assert(verdict == TGPI_UNCHANGED || verdict == TGPI_UNSURE);
	}
	/* Runs that all go at one pace do not show what follows the machine. */
	ck_assert_int_eq(
		compare((struct synthetic){ 0, 5, 9, 0.67, .odd = 2, .odd_waits = true }).odd,
		TGPI_UNSURE);
}
END_TEST

START_TEST(certain_change_under_the_minimum_is_not_called)
{
	struct synthetic plan = { 0, 5, 100, .odd = 1, .odd_factor = 1.04 };

	ck_assert_int_eq(compare(plan).odd, TGPI_UNCHANGED);
	plan.odd_factor = 1.06;
	ck_assert_int_eq(compare(plan).odd, TGPI_SLOWER);
}
END_TEST

/* With an even @seed, the new program goes first. */
static struct synthetic in_turns(unsigned int seed, uint32_t runs)
{
	return (struct synthetic){ seed,
				   runs,
				   20,
				   .is_noisy = true,
				   .first_tick = seed % 2 * 2,
				   .tick_step = 2,
				   .phase_seed = seed + 1 };
}

START_TEST(same_program_in_turns_shows_no_change_through_phases)
{
	unsigned int alarms = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		struct findings findings = compare(in_turns(seed, 5 + seed));

		ck_assert_uint_eq(findings.pairs, 5 + seed);
		alarms += findings.calls > 0;
	}
	ck_assert_uint_le(alarms, 1);
}
END_TEST

START_TEST(tenth_either_way_is_found_in_turns_through_phases)
{
	unsigned int found = 0, blamed = 0;
	double shares = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		struct synthetic plan = in_turns(seed, 60);

		plan.odd = 1 + seed % 10;
		plan.odd_factor = _i ? 0.9 : 1.1;

		struct findings findings = compare(plan);

		found += findings.odd == (_i ? TGPI_FASTER : TGPI_SLOWER);
		blamed += findings.others > 0;
		shares += findings.odd_share;
	}
	ck_assert_double_eq_tol(shares / SEEDS, _i ? -0.1 : 0.1, 0.01);
	ck_assert_uint_ge(found, SEEDS * 90 / 100);
	ck_assert_uint_le(blamed, 1);
}
END_TEST

START_TEST(change_of_everything_is_found_in_turns)
{
	struct synthetic plan = in_turns(1, 60);

	plan.speed = 1.1;
	ck_assert_uint_ge(compare(plan).others, plan.functions);
}
END_TEST

START_TEST(runs_that_hardly_overlap_are_not_paired)
{
	struct synthetic plan = in_turns(1, 20);

	plan.first_tick = 12;
	ck_assert_uint_eq(compare(plan).pairs, 15);
	plan.first_tick = 14;
	ck_assert_uint_eq(compare(plan).pairs, 0);
	plan.first_tick = 100;
	ck_assert_uint_eq(compare(plan).pairs, 0);
}
END_TEST

/* Winsorised, these are 2 2 3 7 7, whose squares around their mean add up to 26.8. */
START_TEST(trimmed_mean_ignores_a_fifth_at_each_end)
{
	struct tgpi_trimmed_mean trimmed = tgpi_trim((double[]){ 7, -50, 3, 900, 2 }, 5);

	ck_assert_double_eq_tol(trimmed.mean, 4, 1e-9);
	ck_assert_double_eq_tol(trimmed.error, sqrt(26.8 / (3 * 2)), 1e-9);
	ck_assert_uint_eq(trimmed.degrees, 2);
}
END_TEST

/* Two-sided critical values of Student's distribution, for 5%. */
START_TEST(p_values_agree_with_the_tables)
{
	static const struct {
		size_t degrees;
		double t;
	} table[] = { { 1, 12.706 }, { 2, 4.303 }, { 5, 2.571 }, { 10, 2.228 }, { 100, 1.984 } };

	for (size_t i = 0; i < sizeof(table) / sizeof(*table); i++) {
		struct tgpi_uncertainty sum = { 0 };

		tgpi_uncertainty_add(&sum, 3, 2 * table[i].degrees);
		ck_assert_double_eq_tol(tgpi_p_value(-3 * table[i].t, sum), 0.05, 1e-4);
	}
}
END_TEST

START_TEST(discoveries_reach_to_the_last_rank_that_passes)
{
	ck_assert_double_eq(tgpi_discovery_limit((double[]){ 0.9, 0.03, 0.02, 0.035 }, 4, 0.05),
			    0.035);
	ck_assert_double_lt(tgpi_discovery_limit((double[]){ 0.9, 0.03, 0.02, 0.04 }, 4, 0.05), 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, same_program_shows_no_change_at_any_speed, 0, 4);
	tcase_add_loop_test(tests, planted_tenth_is_found_and_named_at_any_speed, 0, 4);
	tcase_add_test(tests, gain_is_called_faster);
	tcase_add_test(tests, function_that_waits_is_not_blamed_for_the_drift);
	tcase_add_test(tests, certain_change_under_the_minimum_is_not_called);
	tcase_add_test(tests, same_program_in_turns_shows_no_change_through_phases);
	tcase_add_loop_test(tests, tenth_either_way_is_found_in_turns_through_phases, 0, 2);
	tcase_add_test(tests, change_of_everything_is_found_in_turns);
	tcase_add_test(tests, runs_that_hardly_overlap_are_not_paired);
	tcase_add_test(tests, trimmed_mean_ignores_a_fifth_at_each_end);
	tcase_add_test(tests, p_values_agree_with_the_tables);
	tcase_add_test(tests, discoveries_reach_to_the_last_rank_that_passes);
}

#ifndef TESTS_LIMITS_AUDIT_H
#define TESTS_LIMITS_AUDIT_H

#include "../support/own_counters.h"
#include "steps.h"

/* Fail the test unless all that the steps tallied is in the library, or is reported as missing. */
void audit_numbers(const char *circumstances);
void audit_lines(const char *circumstances);

/* Run @body in a child with a new directory, and fail unless that exits with 0 or @also_good. */
int run_trial(void (*body)(void), int also_good, const char *circumstances);

#endif

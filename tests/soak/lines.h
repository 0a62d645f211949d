/* The log lines of one round: each step writes one to each of three files, which rotate. */
#ifndef TESTS_SOAK_LINES_H
#define TESTS_SOAK_LINES_H

#include <stdint.h>

#define ROUND_STEPS 12000u

void log_step(unsigned int round, unsigned int step);

/*
 * Read and remove the archives, while nobody logs. Exit unless each line is there once, but for
 * @dropped lines of the output that may drop them. Return: how many archives there were.
 */
uint64_t check_lines(unsigned int round, uint64_t dropped);

#endif

#ifndef TESTS_FUZZ_PROFILE_MUTATOR_H
#define TESTS_FUZZ_PROFILE_MUTATOR_H

#include "fuzz.h"

/* As LLVMFuzzerCustomMutator(), for the sections of a process. */
size_t mutate_sections(uint8_t *data, size_t size, size_t max_size, unsigned int seed);

#endif

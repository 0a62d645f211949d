/* What the libFuzzer targets share. scripts/fuzz builds and runs them. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed);

#define require(promise) ((promise) ? (void)0 : break_promise(__FILE__, __LINE__, #promise))
__attribute__((noreturn)) void break_promise(const char *file, int line, const char *promise);

/* Return: the path of a file in memory, which holds @bytes until the next call. */
const char *file_of(const void *bytes, size_t size);

/* It is not empty, ends within @size, and has no control characters. */
bool is_one_safe_line(const char *text, size_t size);

#endif

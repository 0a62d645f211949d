/* Refusing allocations: malloc() and its kin, mmap(), fallocate() and pthread_create(). */
#ifndef TESTS_LIMITS_SCARCITY_H
#define TESTS_LIMITS_SCARCITY_H

#include <stdbool.h>

/* Refuse the allocation @number, counting from 1, and if @lasting all that follow it. */
void scarcity_begin(unsigned long number, bool lasting);

/* Return: whether any was refused. */
bool scarcity_end(void);

/* How often this thread has asked the heap for memory. */
unsigned long heap_requests(void);

#endif

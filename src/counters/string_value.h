/* Strings: text that a process publishes, such as its version or what it is doing. */
#ifndef TGPI_COUNTERS_STRING_VALUE_H
#define TGPI_COUNTERS_STRING_VALUE_H

/* Write every string's value into a new region, after the entries. The caller holds the lock. */
void tgpi_strings_republish(void);

#endif

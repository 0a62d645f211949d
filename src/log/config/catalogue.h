/* The tag sets that the macros list in the ELF notes of the program and its libraries. */
#ifndef TGPI_LOG_CONFIG_CATALOGUE_H
#define TGPI_LOG_CONFIG_CATALOGUE_H

/* Register them all, unless nothing has been loaded since the last time. Hold no lock. */
void tgpi_catalogue_load(void);

/* The first waits up to two seconds for other threads' scans, which take the library's lock. */
void tgpi_catalogue_before_fork(void);
void tgpi_catalogue_after_fork_in_parent(void);
void tgpi_catalogue_after_fork_in_child(void);

#endif

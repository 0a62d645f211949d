/* The tag sets that the macros list in the ELF notes of the program and its libraries. */
#ifndef TGPI_LOG_CONFIG_CATALOGUE_H
#define TGPI_LOG_CONFIG_CATALOGUE_H

/* Register them all, unless nothing has been loaded since the last time. Hold no lock. */
void tgpi_catalogue_load(void);

#endif

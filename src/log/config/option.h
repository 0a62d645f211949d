/* One option, applied at once as on the JVM's command line. For the configuring thread. */
#ifndef TGPI_LOG_CONFIG_OPTION_H
#define TGPI_LOG_CONFIG_OPTION_H

#include "log/config/command.h"

/* @command is neither help nor a file. Return: 0 or -errno. */
int tgpi_option_apply(const struct tgpi_command *command, unsigned int flags,
		      struct tgpi_buffer *reason);

/* The same for an output or "disable", to be taken back after @duration_ns. */
int tgpi_option_apply_for(const struct tgpi_command *command, uint64_t duration_ns,
			  unsigned int flags, struct tgpi_buffer *reason);

#endif

/* What /proc says about a process and about this boot. Nothing here allocates. */
#ifndef TGPI_BASE_IDENTITY_H
#define TGPI_BASE_IDENTITY_H

#include "base/format.h"
#include <stdbool.h>
#include <sys/types.h>

/* For @pid, or for this process if it is 0. What is unknown is "", and what is too long is cut. */
void tgpi_identity_read(pid_t pid, struct tgpi_identity *out);

/* The start of the kernel's boot id, with no NUL; zeroes if it is unknown. */
void tgpi_boot_id_read(char out[TGPI_BOOT_ID_SIZE]);

/* Return: whether this process is known to have no other thread. */
bool tgpi_is_only_thread(void);

#endif

/* What another process may ask of the log configuration. For the configuring thread. */
#ifndef TGPI_LOG_CONFIG_REMOTE_H
#define TGPI_LOG_CONFIG_REMOTE_H

#include "base/buffer.h"

/*
 * Carry out @text: "list", "rotate", or what may follow "-Xlog:". Unless @duration_ns is 0, a
 * change is taken back after it. Return: 0, or -errno with the reason in @reply.
 */
int tgpi_remote_carry_out(const char *text, uint64_t duration_ns, struct tgpi_buffer *reply);

/* Let requests from outside create files in the absolute @path. Return: 0 or -ENOMEM. */
int tgpi_log_allow_directory(const char *path);

#endif

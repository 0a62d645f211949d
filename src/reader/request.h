/* Asking a process to change its logging, through the mailbox of base/format.h. */
#ifndef TGPI_READER_REQUEST_H
#define TGPI_READER_REQUEST_H

#include <stdint.h>
#include <sys/types.h>

struct tgpi_log_request {
	const char *text;
	uint64_t duration_ns; /* 0 for a change that stays */
	uint64_t timeout_ns;
	int status;  /* the process's answer: 0 or -errno */
	char *reply; /* its text, for the caller to free; NULL if the process had no room for it */
};

/*
 * The mailbox is mapped, so a named region that is truncated meanwhile raises SIGBUS.
 * Return: 0 if the process has answered, an error of tgp_reader_attach(), or:
 * -EINPROGRESS (it has the request, but has not looked yet), -EBUSY (other requests are in the
 * way), -E2BIG (the text is too long).
 */
int tgpi_log_request_send(pid_t pid, struct tgpi_log_request *request);

#endif

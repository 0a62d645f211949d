/* Datagrams to a local daemon. Each is addressed afresh, so the daemon may restart at any time. */
#ifndef TGPI_LOG_OUTPUTS_DATAGRAM_H
#define TGPI_LOG_OUTPUTS_DATAGRAM_H

#include "base/buffer.h"
#include "base/descriptor.h"
#include "base/span.h"
#include <sys/un.h>

struct tgpi_datagram_socket {
	struct tgpi_descriptor descriptor; /* opened at the first send */
	bool is_stalled;		   /* a send has timed out, and none has succeeded since */
	struct sockaddr_un address;
};

/* Make @path absolute, so that it survives chdir(). Return: 0 or -errno, with @out unchanged. */
int tgpi_datagram_address(const char *path, struct sockaddr_un *out);

/* Return: 0 or -errno. */
int tgpi_datagram_send(struct tgpi_datagram_socket *sender, const struct tgpi_buffer *bytes);

/* Send an empty datagram that carries a sealed file of @bytes. Return: 0 or -errno. */
int tgpi_datagram_send_as_file(struct tgpi_datagram_socket *sender, struct tgpi_span bytes);

#endif

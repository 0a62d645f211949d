#include "log/outputs/datagram.h"

#include "base/clock.h"
#include "base/write.h"
#include "log/outputs/output.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

/* How long a line waits for a daemon whose queue is full, and in what steps. */
#define PATIENCE_NS TGPI_NS_PER_SECOND
#define WAIT_STEP_US 100000

int tgpi_datagram_address(const char *path, struct sockaddr_un *out)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	size_t used = 0;

	if (path[0] != '/') {
		if (!getcwd(address.sun_path, sizeof(address.sun_path)))
			return errno == ERANGE ? -ENAMETOOLONG : -errno;
		used = strlen(address.sun_path);
		address.sun_path[used++] = '/';
	}
	if (used + strlen(path) >= sizeof(address.sun_path))
		return -ENAMETOOLONG;
	memcpy(address.sun_path + used, path, strlen(path));
	*out = address;
	return 0;
}

/* At every send: the host may have closed the number, and reused it for a connection. */
static int keep_open(struct tgpi_descriptor *descriptor)
{
	const struct timeval step = { .tv_usec = WAIT_STEP_US };

	if (tgpi_descriptor_is_ours(descriptor))
		return 0;

	int rc = tgpi_descriptor_adopt(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0),
				       TGPI_LOWEST_DESCRIPTOR, descriptor);

	if (rc == 0 &&
	    setsockopt(descriptor->fd, SOL_SOCKET, SO_SNDTIMEO, &step, sizeof(step)) < 0) {
		rc = -errno;
		tgpi_descriptor_close(descriptor);
	}
	return rc;
}

static int send_header(struct tgpi_datagram_socket *sender, struct msghdr *header)
{
	uint64_t deadline_ns = tgpi_clock_ns(CLOCK_MONOTONIC) + PATIENCE_NS;
	int flags = MSG_NOSIGNAL | (sender->is_stalled ? MSG_DONTWAIT : 0);
	int rc = keep_open(&sender->descriptor);

	if (rc < 0)
		return rc;
	header->msg_name = &sender->address;
	header->msg_namelen = sizeof(sender->address);
	do
		rc = sendmsg(sender->descriptor.fd, header, flags) < 0 ? -errno : 0;
	while ((rc == -EAGAIN || rc == -EINTR) && !sender->is_stalled &&
	       tgpi_clock_ns(CLOCK_MONOTONIC) < deadline_ns);
	sender->is_stalled = rc == -EAGAIN || rc == -EINTR;
	return rc;
}

int tgpi_datagram_send(struct tgpi_datagram_socket *sender, const struct tgpi_buffer *bytes)
{
	struct iovec piece = { bytes->bytes, bytes->length };

	if (bytes->failed)
		return -ENOMEM;
	return send_header(sender, &(struct msghdr){ .msg_iov = &piece, .msg_iovlen = 1 });
}

static int send_descriptor(struct tgpi_datagram_socket *sender, int fd)
{
	_Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(fd))] = { 0 };
	struct msghdr header = { .msg_control = control, .msg_controllen = sizeof(control) };
	struct cmsghdr *rights = CMSG_FIRSTHDR(&header);

	rights->cmsg_level = SOL_SOCKET;
	rights->cmsg_type = SCM_RIGHTS;
	rights->cmsg_len = CMSG_LEN(sizeof(fd));
	memcpy(CMSG_DATA(rights), &fd, sizeof(fd));
	return send_header(sender, &header);
}

int tgpi_datagram_send_as_file(struct tgpi_datagram_socket *sender, struct tgpi_span bytes)
{
	struct tgpi_descriptor file;
	int rc =
		tgpi_descriptor_adopt(memfd_create("tagperf-line", MFD_CLOEXEC | MFD_ALLOW_SEALING),
				      TGPI_LOWEST_DESCRIPTOR, &file);

	if (rc < 0)
		return rc;
	rc = tgpi_write_all(file.fd, &bytes, true);
	if (rc == 0 && fcntl(file.fd, F_ADD_SEALS,
			     F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE | F_SEAL_SEAL) < 0)
		rc = -errno;
	if (rc == 0)
		rc = send_descriptor(sender, file.fd);
	tgpi_descriptor_close(&file);
	return rc;
}

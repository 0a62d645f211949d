#include "log/outputs/daemon_output.h"

#include "base/clock.h"
#include "base/text.h"
#include "log/outputs/calendar.h"
#include "log/outputs/datagram.h"
#include "log/tags/tagset.h"
#include <endian.h>
#include <errno.h>
#include <syslog.h>

#define JOURNALD_SOCKET "/run/systemd/journal/socket"
#define SYSLOG_SOCKET "/dev/log"

/* Well within what a socket takes by default. */
#define MAX_SYSLOG_TEXT ((size_t)64 << 10)

struct daemon {
	struct tgpi_datagram_socket socket;
	char identifier[TGPI_MAX_IDENTIFIER + 1];
	char name[sizeof("journald=") + TGPI_MAX_IDENTIFIER];
};

static struct daemon daemons[TGPI_MAX_OUTPUTS];

static int severity_of(int level)
{
	static const uint8_t by_rank[TGPI_RANKS] = { LOG_ERR, LOG_WARNING, LOG_INFO, LOG_DEBUG,
						     LOG_DEBUG };

	return by_rank[tgpi_level_rank(level)];
}

/* The form of a field that holds any bytes: its name, a newline, its length and its value. */
static void add_field(struct tgpi_buffer *entry, const char *name, struct tgpi_span value)
{
	uint64_t length = htole64(value.length);

	tgpi_buffer_add_text(entry, name);
	tgpi_buffer_add_text(entry, "\n");
	tgpi_buffer_add(entry, &length, sizeof(length));
	tgpi_buffer_add(entry, value.text, value.length);
	tgpi_buffer_add_text(entry, "\n");
}

static int send_to_journald(struct tgpi_output *output, const struct tgpi_message *message,
			    struct tgpi_span line)
{
	struct daemon *daemon = &daemons[output->slot];
	TGPI_BUFFER(entry, 1024);

	tgpi_buffer_printf(&entry,
			   "PRIORITY=%d\nSYSLOG_IDENTIFIER=%s\nTAGPERF_TAGS=%s\nTAGPERF_LEVEL=%s\n"
			   "TID=%d\n",
			   severity_of(message->level), daemon->identifier, message->tagset->label,
			   tgpi_level_name(message->level), message->tid);
	if (message->file) {
		add_field(&entry, "CODE_FILE", tgpi_span_of(message->file));
		tgpi_buffer_printf(&entry, "CODE_LINE=%d\n", message->line);
	}
	add_field(&entry, "MESSAGE", line);

	int rc = tgpi_datagram_send(&daemon->socket, &entry);

	if (rc == -EMSGSIZE || rc == -ENOBUFS)
		rc = tgpi_datagram_send_as_file(&daemon->socket,
						(struct tgpi_span){ entry.bytes, entry.length });
	return rc;
}

static void add_syslog_header(const struct tgpi_output *output, const struct tgpi_message *message,
			      struct tgpi_buffer *packet)
{
	static const char months[][4] = { "Jan", "Feb", "Mar", "Apr", "May", "Jun",
					  "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" };
	int64_t second = (int64_t)(message->unix_ns / TGPI_NS_PER_SECOND);
	struct tgpi_civil_time now = tgpi_civil_time(second, tgpi_zone_offset(second));

	tgpi_buffer_printf(packet, "<%d>%s %2d %02d:%02d:%02d %s[%d]: ",
			   (int)output->settings.facility * 8 + severity_of(message->level),
			   months[now.month - 1], now.day, now.hour, now.minute, now.second,
			   daemons[output->slot].identifier, message->pid);
}

/* Under syslog's own header, the blank column of a further line would align with nothing. */
static void add_without_blank_columns(struct tgpi_span line, struct tgpi_span text,
				      struct tgpi_buffer *packet)
{
	size_t first_end = tgpi_span_find(line, '\n');

	tgpi_buffer_add(packet, line.text, first_end);
	if (first_end == line.length)
		return;

	struct tgpi_span further = tgpi_span_after(text, tgpi_span_find(text, '\n'));

	tgpi_buffer_add(packet, further.text, further.length);
}

static int send_to_syslog(struct tgpi_output *output, const struct tgpi_message *message,
			  struct tgpi_span line)
{
	TGPI_BUFFER(packet, 1024);

	add_syslog_header(output, message, &packet);

	size_t start = packet.length;

	add_without_blank_columns(line, message->text, &packet);

	size_t length = packet.length - start, tail = start + MAX_SYSLOG_TEXT - 4;

	if (length > MAX_SYSLOG_TEXT) {
		if (output->layout.is_json)
			return -EMSGSIZE; /* a part of it would not be JSON */
		packet.length = tail + tgpi_utf8_cut(packet.bytes + tail, 4);
		tgpi_buffer_printf(&packet, " [truncated from %zu bytes]", length);
	}
	return tgpi_datagram_send(&daemons[output->slot].socket, &packet);
}

static int find_address(const struct tgpi_target *target, const struct tgpi_settings *settings,
			struct sockaddr_un *out, struct tgpi_buffer *reason)
{
	const char *usual = target->kind == TGPI_TARGET_JOURNALD ? JOURNALD_SOCKET : SYSLOG_SOCKET;
	const char *path = tgpi_settings_name_a_path(settings) ? settings->socket : usual;
	int rc = tgpi_datagram_address(path, out);

	return rc < 0 ? tgpi_refuse(reason, -rc, "Error using log socket '%s': %m",
				    TGPI_SHOW_TEXT(path))
		      : 0;
}

static int retune_daemon(struct tgpi_output *output, struct tgpi_settings *settings,
			 struct tgpi_buffer *reason)
{
	/* A relative path stays what it was, wherever the process has gone since. */
	if (strcmp(settings->socket, output->settings.socket) == 0)
		return 0;
	return find_address(&output->target, settings, &daemons[output->slot].socket.address,
			    reason);
}

static void close_daemon(struct tgpi_output *output)
{
	tgpi_descriptor_close(&daemons[output->slot].socket.descriptor);
}

/* A program may be called anything, and a blank or a colon would end a syslog header early. */
static void set_identifier(struct daemon *daemon, struct tgpi_span given)
{
	struct tgpi_span name = given.length ? given : tgpi_span_of(program_invocation_short_name);

	for (size_t i = 0; i < name.length && i < TGPI_MAX_IDENTIFIER; i++) {
		bool is_plain = tgpi_is_identifier((struct tgpi_span){ name.text + i, 1 });

		daemon->identifier[i] = (char)(is_plain ? name.text[i] : '_');
	}
}

int tgpi_daemon_output_probe(const struct tgpi_target *target, const struct tgpi_settings *settings,
			     struct tgpi_buffer *reason)
{
	struct sockaddr_un address;

	return find_address(target, settings, &address, reason);
}

int tgpi_daemon_output_open(struct tgpi_output *output, const struct tgpi_target *target,
			    struct tgpi_buffer *reason)
{
	static const struct tgpi_output_ops journald_ops = { .send = send_to_journald,
							     .retune = retune_daemon,
							     .close = close_daemon };
	static const struct tgpi_output_ops syslog_ops = { .send = send_to_syslog,
							   .retune = retune_daemon,
							   .close = close_daemon };
	struct daemon *daemon = &daemons[output->slot];

	*daemon = (struct daemon){ .socket.descriptor.fd = -1 };
	set_identifier(daemon, target->name);
	tgpi_output_set_name(output, target, daemon->name);
	output->ops = target->kind == TGPI_TARGET_JOURNALD ? &journald_ops : &syslog_ops;
	if (target->kind == TGPI_TARGET_SYSLOG)
		tgpi_zone_load();
	return find_address(target, &output->settings, &daemon->socket.address, reason);
}

#include "log/config/control.h"

#include "base/clock.h"
#include "base/lock.h"
#include "log/config/change.h"
#include "log/config/config.h"
#include "log/config/remote.h"
#include "log/outputs/output.h"
#include "log/statements/statement.h"

#define SMALLEST_REPLY 1024
#define RETRY_INTERVAL_NS TGPI_NS_PER_SECOND

/* The record that holds replies. It belongs to the region that its process had. */
static struct tgpi_reply_record *reply_record;
static size_t reply_capacity;

/* Atomic. After a failure to take a change back, when to try again. */
static uint64_t next_try_ns;

static bool make_room_for_reply(struct tgpi_mailbox *mailbox, size_t length)
{
	size_t capacity = SMALLEST_REPLY;
	struct tgpi_guard guard;

	/* A forked child's mailbox is new. */
	if (!TGPI_LOAD(mailbox->reply_offset))
		reply_capacity = 0;
	if (length <= reply_capacity)
		return true;
	while (capacity < length)
		capacity *= 2;
	tgpi_lock(&guard);

	struct tgpi_reply_record *record =
		tgpi_region_append(TGPI_RECORD_REPLY, sizeof(*record) + capacity);

	tgpi_region_publish();
	tgpi_unlock(&guard);
	if (!record)
		return false;
	reply_record = record;
	reply_capacity = capacity;
	mailbox->reply_offset = (uint32_t)(record->text - (char *)tgpi_region_header());
	return true;
}

static void post_reply(struct tgpi_mailbox *mailbox, int status, const struct tgpi_buffer *reply)
{
	bool fits = !reply->failed && make_room_for_reply(mailbox, reply->length);

	if (fits && reply->length)
		memcpy(reply_record->text, reply->bytes, reply->length);
	mailbox->reply_length = fits ? (uint32_t)reply->length : TGPI_REPLY_LOST;
	mailbox->status = status;
}

static void read_ring(const struct tgpi_mailbox *mailbox, uint64_t position, void *out, size_t size)
{
	for (size_t i = 0; i < size; i++)
		((char *)out)[i] = TGPI_LOAD(mailbox->ring[(position + i) % sizeof(mailbox->ring)]);
}

/* The mailbox is not trusted, so a request is copied before use. Return: where the next one is. */
static uint64_t serve_one(struct tgpi_mailbox *mailbox, uint64_t position, uint64_t written)
{
	static char text[TGPI_MAX_REQUEST + 1];
	uint64_t waiting = written - position;
	struct tgpi_request_head head;

	TGPI_BUFFER(reply, 512);

	read_ring(mailbox, position, &head, sizeof(head));
	if (waiting > sizeof(mailbox->ring) || head.length > TGPI_MAX_REQUEST ||
	    sizeof(head) + head.length > waiting || head.duration_ns > INT64_MAX) {
		post_reply(mailbox, tgpi_refuse(&reply, EBADMSG, "The request is corrupt."),
			   &reply);
		return written;
	}
	read_ring(mailbox, position + sizeof(head), text, head.length);
	text[head.length] = '\0';
	tgpi_config_send_warnings_to(&reply);

	int status = tgpi_remote_carry_out(text, head.duration_ns, &reply);

	tgpi_config_send_warnings_to(NULL);
	position += sizeof(head) + head.length;
	/* Nobody is left to hear of the refusal. */
	if (status < 0 && position <= TGPI_LOAD(mailbox->abandoned))
		tgpi_log_report(TGP_LEVEL_WARNING, &reply, 0);
	post_reply(mailbox, status, &reply);
	return position;
}

static void serve_requests(struct tgpi_mailbox *mailbox)
{
	uint64_t written = TGPI_LOAD_ACQUIRE(mailbox->written);

	for (uint64_t position = TGPI_LOAD(mailbox->answered); position != written;) {
		position = serve_one(mailbox, position, written);
		TGPI_STORE_RELEASE(mailbox->answered, position);
	}
}

static bool a_change_has_expired(void)
{
	uint64_t deadline_ns = tgpi_history_deadline();
	uint64_t now_ns = deadline_ns ? tgpi_clock_ns(CLOCK_MONOTONIC) : 0;

	return deadline_ns && now_ns >= deadline_ns && now_ns >= TGPI_LOAD(next_try_ns);
}

static void take_back_expired_changes(void)
{
	TGPI_BUFFER(reason, 256);

	if (tgpi_change_apply(&(struct tgpi_change){ .source = "" }, 0, &reason) == 0)
		return;
	TGPI_STORE(next_try_ns, tgpi_clock_ns(CLOCK_MONOTONIC) + RETRY_INTERVAL_NS);
	tgpi_buffer_add_text(&reason,
			     "Could not take back a timed change of the log configuration.\n");
	tgpi_log_report(TGP_LEVEL_WARNING, &reason, TGPI_SLOT_BIT(TGPI_SLOT_STDERR));
}

void tgp_log_poll(void)
{
	struct tgpi_guard guard;

	/* A statement never waits for a thread that is configuring; a later one tries again. */
	if ((!tgpi_control_has_mail() && !a_change_has_expired()) || !tgpi_config_try_begin(&guard))
		return;
	/* An output's holder may be stuck, or be waiting for a lock that our caller holds. */
	tgpi_outputs_hurry(true);
	if (a_change_has_expired())
		take_back_expired_changes();
	if (tgpi_control_has_mail())
		serve_requests(tgpi_region_mailbox());
	tgpi_outputs_hurry(false);
	tgpi_config_end(&guard);
}

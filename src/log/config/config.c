#include "log/config/config.h"

#include "base/lock.h"
#include "log/async/async.h"
#include "log/async/drain.h"
#include "log/config/catalogue.h"
#include "log/config/configure.h"
#include "log/config/routing.h"
#include "log/config/rules.h"
#include "log/outputs/setup.h"
#include "log/statements/statement.h"
#include <limits.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static TGPI_THREAD_LOCAL bool configuring;
static TGPI_THREAD_LOCAL struct tgpi_buffer *reply;
static enum tgp_async_mode async_mode;
static uint64_t changed_slots;

/* Both atomic. */
static bool startup_is_over;
static unsigned int default_flags;

/* This thread is inside no lock, so no later step of a change can fail to get one. */
static bool begin(struct tgpi_guard *guard, int (*lock)(pthread_mutex_t *))
{
	if (configuring || tgpi_outputs_entered() || tgpi_lock_is_held() || tgpi_is_draining())
		return false;
	tgpi_guard_enter(guard);
	configuring = true;
	TGPI_SIGNAL_FENCE();
	tgpi_catalogue_load();
	if (lock(&mutex) == 0) {
		tgpi_async_before_change();
		return true;
	}
	configuring = false;
	tgpi_guard_leave(guard);
	return false;
}

bool tgpi_config_begin(struct tgpi_guard *guard)
{
	return begin(guard, pthread_mutex_lock);
}

bool tgpi_config_try_begin(struct tgpi_guard *guard)
{
	return begin(guard, pthread_mutex_trylock);
}

void tgpi_config_end(const struct tgpi_guard *guard)
{
	tgpi_async_after_change(async_mode);
	pthread_mutex_unlock(&mutex);
	TGPI_SIGNAL_FENCE();
	configuring = false;
	tgpi_guard_leave(guard);
}

void tgpi_config_after_fork_in_child(void)
{
	pthread_mutex_init(&mutex, NULL);
}

bool tgpi_config_is_closed(unsigned int flags)
{
	return (flags & TGPI_LOG_STRICT) && !(flags & TGPI_LOG_DEFER_CHECK);
}

void tgpi_config_end_startup(unsigned int flags)
{
	TGPI_STORE(default_flags, flags);
	TGPI_STORE(startup_is_over, true);
}

unsigned int tgpi_config_default_flags(void)
{
	return TGPI_LOAD(default_flags);
}

void tgpi_config_warn(const char *format, ...)
{
	TGPI_BUFFER(line, 256);
	struct tgpi_buffer *text = reply ? reply : &line;
	va_list arguments;

	va_start(arguments, format);
	tgpi_buffer_vprintf(text, INT_MAX, format, arguments);
	va_end(arguments);
	tgpi_buffer_add_text(text, "\n");
	tgpi_log_report(TGP_LEVEL_WARNING, &line, 0);
}

void tgpi_config_send_warnings_to(struct tgpi_buffer *reply_or_null)
{
	reply = reply_or_null;
}

void tgpi_config_note_change(const struct tgpi_output *output)
{
	/* A host that never calls tgp_init() is past its start-up when a request reaches it. */
	if (TGPI_LOAD(startup_is_over) || reply)
		changed_slots |= TGPI_SLOT_BIT(output->slot);
}

bool tgpi_config_was_changed(const struct tgpi_output *output)
{
	return changed_slots & TGPI_SLOT_BIT(output->slot);
}

int tgpi_config_refuse_more_outputs(struct tgpi_buffer *reason)
{
	return tgpi_refuse(reason, ENOSPC, "Can not have more than %d log outputs.",
			   TGPI_MAX_OUTPUTS);
}

int tgpi_config_reserve_rules(const struct tgpi_output *output, struct tgpi_span selections,
			      struct tgpi_buffer *reason)
{
	struct tgpi_guard guard;

	tgpi_lock(&guard);

	int rc = tgpi_routing_reserve(output->slot, selections);

	tgpi_unlock(&guard);
	if (rc == -ENOSPC)
		return tgpi_refuse(reason, -rc,
				   "Can not have more than %d different log selections.",
				   TGPI_MAX_RULES);
	return rc < 0 ? tgpi_refuse(reason, -rc, "Could not keep the log selections: %m") : 0;
}

/* For the first option that names @output: a stream, or a claimed slot that becomes a file. */
static int set_up(struct tgpi_output *output, const struct tgpi_request *request,
		  struct tgpi_buffer *reason)
{
	bool is_new = request->target.kind != TGPI_TARGET_INDEX;
	struct tgpi_settings settings;
	int rc = tgpi_settings_parse(request->settings, is_new ? &request->target : &output->target,
				     &settings, reason);

	if (rc == 0)
		rc = is_new ? tgpi_output_open(output, &request->target, &settings, reason)
			    : tgpi_output_retune(output, &settings, reason);
	if (rc < 0 && is_new)
		tgpi_refuse(reason, -rc,
			    "Initialization of output '%s%s' using options '%s' failed.",
			    tgpi_target_prefix(&request->target), TGPI_SHOW(request->target.name),
			    TGPI_SHOW(request->settings));
	return rc;
}

void tgpi_config_silence(const struct tgpi_output *output)
{
	struct tgpi_guard guard;

	tgpi_lock(&guard);
	tgpi_routing_select(output->slot, tgpi_span_of("all=off"), false);
	tgpi_unlock(&guard);
}

/* Its rules go too, so that the slot's next output starts with everything off. */
void tgpi_config_turn_off(struct tgpi_output *output)
{
	struct tgpi_guard guard;

	tgpi_config_silence(output);
	if (output->slot < TGPI_STREAMS)
		return;
	tgpi_lock(&guard);
	tgpi_output_unlist(output);
	tgpi_unlock(&guard);
	tgpi_output_close(output);
}

static void commit(struct tgpi_output *output, const struct tgpi_request *request,
		   unsigned int flags)
{
	bool is_stream = output->slot < TGPI_STREAMS;
	unsigned int decorators = tgpi_request_decorators(request, &output->target);
	struct tgpi_guard guard;

	tgpi_decorators_prepare(decorators);
	tgpi_lock(&guard);
	if (!is_stream && !output->configured)
		tgpi_output_list(output);
	output->configured = true;
	TGPI_STORE_RELEASE(output->layout.decorators, decorators);
	tgpi_routing_select(output->slot, request->selections, flags & TGPI_LOG_DEFER_CHECK);

	bool is_wanted = is_stream ||
			 (tgpi_config_is_closed(flags) ? tgpi_routing_uses(output->slot)
						       : tgpi_rules_enable_anything(output->slot));

	tgpi_unlock(&guard);
	tgpi_config_note_change(output);
	if (!is_wanted)
		tgpi_config_turn_off(output);
}

int tgpi_config_apply(const struct tgpi_request *request, unsigned int flags,
		      struct tgpi_buffer *reason)
{
	struct tgpi_output *output;
	int rc = tgpi_output_find(&request->target, &output, reason);

	if (rc < 0)
		return rc;
	if (!output)
		output = tgpi_output_claim();
	if (!output)
		return tgpi_config_refuse_more_outputs(reason);

	bool ignores_settings = output->configured;

	rc = tgpi_config_reserve_rules(output, request->selections, reason);
	if (rc == 0 && !ignores_settings)
		rc = set_up(output, request, reason);
	if (rc < 0)
		return rc;
	commit(output, request, flags);
	if (ignores_settings && request->settings.length)
		tgpi_config_warn(TGPI_SETTINGS_IGNORED);
	return 0;
}

void tgpi_config_disable(void)
{
	for (size_t index = tgpi_output_count(); index > 0; index--)
		tgpi_config_turn_off(tgpi_output_at(index - 1));
}

int tgpi_config_rotate(struct tgpi_buffer *reason)
{
	int rotated = 0, error = 0;

	for (size_t index = 0; index < tgpi_output_count(); index++) {
		int rc = tgpi_output_rotate(tgpi_output_at(index), reason);

		if (rc < 0)
			error = rc;
		else
			rotated += rc;
	}
	return error ? error : rotated;
}

void tgpi_config_set_async_mode(enum tgp_async_mode mode)
{
	async_mode = mode;
}

enum tgp_async_mode tgpi_config_async_mode(void)
{
	return async_mode;
}

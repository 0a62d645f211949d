#include "log/config/config.h"

#include "base/lock.h"
#include "log/config/catalogue.h"
#include "log/config/routing.h"
#include "log/config/rules.h"
#include "log/log.h"
#include "log/outputs/setup.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static TGPI_THREAD_LOCAL bool configuring;
static enum tgpi_async_mode async_mode;

/* The base lock is tried here once, so that no later step of a change can fail to get it. */
bool tgpi_config_begin(struct tgpi_guard *guard)
{
	if (configuring || tgpi_outputs_entered() || !tgpi_lock(guard))
		return false;
	tgpi_unlock(guard);
	tgpi_guard_enter(guard);
	configuring = true;
	TGPI_SIGNAL_FENCE();
	tgpi_catalogue_load();
	pthread_mutex_lock(&mutex);
	return true;
}

void tgpi_config_end(const struct tgpi_guard *guard)
{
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

static int reserve_rules(const struct tgpi_output *output, const struct tgpi_request *request,
			 struct tgpi_buffer *reason)
{
	struct tgpi_guard guard;

	tgpi_lock(&guard);

	int rc = tgpi_routing_reserve(output->slot, request->selections);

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
			    "Initialization of output 'file=%s' using options '%s' failed.",
			    TGPI_SHOW(request->target.name), TGPI_SHOW(request->settings));
	return rc;
}

/* Its rules go too, so that the slot's next output starts with everything off. */
static void turn_off(struct tgpi_output *output)
{
	struct tgpi_guard guard;
	bool is_stream = output->slot < TGPI_STREAMS;

	tgpi_lock(&guard);
	tgpi_routing_select(output->slot, tgpi_span_of("all=off"), false);
	if (!is_stream)
		tgpi_output_unlist(output);
	tgpi_unlock(&guard);
	if (!is_stream)
		tgpi_output_close(output);
}

static void commit(struct tgpi_output *output, const struct tgpi_request *request,
		   unsigned int flags)
{
	bool is_stream = output->slot < TGPI_STREAMS;
	struct tgpi_guard guard;

	tgpi_decorators_prepare(request->decorators);
	tgpi_lock(&guard);
	if (!is_stream && !output->configured)
		tgpi_output_list(output);
	output->configured = true;
	TGPI_STORE_RELEASE(output->layout.decorators, request->decorators);
	tgpi_routing_select(output->slot, request->selections, flags & TGPI_LOG_DEFER_CHECK);

	bool is_wanted = is_stream ||
			 (tgpi_config_is_closed(flags) ? tgpi_routing_uses(output->slot)
						       : tgpi_rules_enable_anything(output->slot));

	tgpi_unlock(&guard);
	if (!is_wanted)
		turn_off(output);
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
		return tgpi_refuse(reason, ENOSPC, "Can not have more than %d log outputs.",
				   TGPI_MAX_OUTPUTS);

	bool ignores_settings = output->configured;

	rc = reserve_rules(output, request, reason);
	if (rc == 0 && !ignores_settings)
		rc = set_up(output, request, reason);
	if (rc < 0)
		return rc;
	commit(output, request, flags);
	if (ignores_settings && request->settings.length)
		tgp_tagset_log(tgpi_log_builtin(TGPI_TAGSET_LOGGING), TGP_LEVEL_WARNING,
			       "Output options for existing outputs are ignored.");
	return 0;
}

void tgpi_config_disable(void)
{
	for (size_t index = tgpi_output_count(); index > 0; index--)
		turn_off(tgpi_output_at(index - 1));
}

void tgpi_config_set_async_mode(enum tgpi_async_mode mode)
{
	async_mode = mode;
}

enum tgpi_async_mode tgpi_config_async_mode(void)
{
	return async_mode;
}

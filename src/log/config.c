#include "log/config.h"

#include "base/lock.h"
#include "log/catalogue.h"
#include "log/file_output.h"
#include "log/log.h"
#include "log/routing.h"
#include "log/rules.h"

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

/* *@out is NULL for a file that is not open yet. */
static int find_output(const struct tgpi_target *target, struct tgpi_output **out,
		       struct tgpi_buffer *reason)
{
	*out = NULL;
	if (target->kind == TGPI_TARGET_FILE)
		*out = tgpi_file_output_find(target->name);
	else if (target->index < tgpi_output_count())
		*out = tgpi_output_at((size_t)target->index);
	else
		return tgpi_refuse(reason, EINVAL, "Invalid output index '%s'",
				   TGPI_SHOW(target->name));
	return 0;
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
	bool is_file = request->target.kind == TGPI_TARGET_FILE;
	struct tgpi_span name = is_file ? request->target.name : tgpi_span_of(output->name);
	struct tgpi_settings settings;
	int rc = tgpi_settings_parse(request->settings, name, is_file, &settings, reason);

	if (rc == 0 && is_file)
		rc = tgpi_file_output_open(output, name, &settings, reason);
	if (rc == 0)
		TGPI_STORE(output->layout.fold_multilines, settings.fold_multilines);
	else if (is_file)
		tgpi_refuse(reason, -rc,
			    "Initialization of output 'file=%s' using options '%s' failed.",
			    TGPI_SHOW(name), TGPI_SHOW(request->settings));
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
	int rc = find_output(&request->target, &output, reason);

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

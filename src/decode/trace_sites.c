/* A trace's modules and sites. */
#include "base/compiler_format.h"
#include "decode/trace_decoder.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

static int read_module(struct tgpi_trace_decoder *self, const struct tgpi_span *span)
{
	const struct tgpi_module_record *record = span->record;
	struct tgpi_module *module = &self->trace->modules[self->trace->module_count++];
	size_t size = TGPI_LOAD(record->build_id_size);

	if (span->size <= sizeof(*record) || size > TGPI_MAX_BUILD_ID)
		return tgpi_decode_fault(self->decoder, span, "has no room for its build id");

	char *build_id = tgpi_trace_alloc(self, 2 * size + 1, 1);

	if (!build_id)
		return -ENOMEM;
	for (size_t i = 0; i < size; i++)
		snprintf(build_id + 2 * i, 3, "%02x", record->build_id[i]);
	module->build_id = build_id;
	return tgpi_decode_text(self->decoder, span, record->path, TGPI_MAX_MODULE_PATH,
				&module->path);
}

static struct tgpi_site *add_site(struct tgpi_trace *trace, enum tgpi_site_kind kind)
{
	struct tgpi_site *site = &trace->sites[trace->site_count++];

	*site = (struct tgpi_site){
		.kind = kind, .name = "", .label = "", .file = "", .module = TGPI_NO_INDEX
	};
	return site;
}

static int read_function(struct tgpi_trace_decoder *self, const struct tgpi_span *span)
{
	const struct tgpi_site_record *record = span->record;
	struct tgpi_site *site = add_site(self->trace, TGPI_SITE_FUNCTION);

	site->module = TGPI_LOAD(record->module);
	site->home_module = TGPI_LOAD(record->function_module);
	if (site->home_module == site->module)
		site->function_address = TGPI_LOAD(record->function);
	else if (site->home_module < self->trace->module_count)
		site->home_address = TGPI_LOAD(record->function);
	site->hook_address = TGPI_LOAD(record->hook);
	self->function_count++;
	return site->module < self->trace->module_count
		       ? 0
		       : tgpi_decode_fault(self->decoder, span,
					   "is in a module that does not exist");
}

int tgpi_decode_sites(struct tgpi_trace_decoder *self)
{
	struct tgpi_decoder *decoder = self->decoder;
	struct tgpi_trace *trace = self->trace;
	const struct tgpi_span_list *modules = &decoder->spans[TGPI_RECORD_MODULE];
	const struct tgpi_span_list *sites = &decoder->spans[TGPI_RECORD_SITE];
	const struct tgpi_span_list *labels = &decoder->spans[TGPI_RECORD_LABEL];
	size_t scopes = decoder->entry_count + labels->count, label = 0;
	int rc = 0;

	trace->modules = tgpi_trace_alloc(self, modules->count, sizeof(*trace->modules));
	trace->sites = tgpi_trace_alloc(self, sites->count + scopes, sizeof(*trace->sites));
	self->labels = tgpi_pool_alloc(&decoder->scratch, labels->count, sizeof(void *));
	self->site_of_scope = tgpi_pool_alloc(&decoder->scratch, scopes, sizeof(uint32_t));
	if (!trace->modules || !trace->sites || !self->labels || !self->site_of_scope)
		return -ENOMEM;
	for (const struct tgpi_span *span = labels->first; span; span = span->next)
		self->labels[label++] = span;
	for (const struct tgpi_span *span = modules->first; span && rc == 0; span = span->next)
		rc = read_module(self, span);
	for (const struct tgpi_span *span = sites->first; span && rc == 0; span = span->next)
		rc = read_function(self, span);
	return rc;
}

static bool is_phase(const struct tgp_entry *timer)
{
	return strncmp(timer->name, TGPI_PHASE_PREFIX, strlen(TGPI_PHASE_PREFIX)) == 0 &&
	       timer->description && *timer->description;
}

/* @scope is an index of site_of_scope. */
static int add_scope(struct tgpi_trace_decoder *self, size_t scope)
{
	struct tgpi_decoder *decoder = self->decoder;
	const struct tgpi_span *span =
		scope < decoder->entry_count ? NULL : self->labels[scope - decoder->entry_count];
	const struct tgpi_label_record *label = span ? span->record : NULL;
	const struct tgp_entry *timer = tgpi_decoded_entry(
		decoder, label ? TGPI_LOAD(label->entry) : (uint32_t)scope, TGP_KIND_TIMER);

	if (!timer)
		return -ENOENT;

	struct tgpi_site *site =
		add_site(self->trace, is_phase(timer) ? TGPI_SITE_PHASE : TGPI_SITE_SCOPE);

	site->name = is_phase(timer) ? timer->description : timer->name;
	self->site_of_scope[scope] = (uint32_t)self->trace->site_count;
	return label ? tgpi_decode_text(decoder, span, label->text, TGPI_MAX_LABEL, &site->label)
		     : 0;
}

int tgpi_site_of_key(struct tgpi_trace_decoder *self, uint32_t key, uint32_t *out)
{
	const struct tgpi_decoder *decoder = self->decoder;
	uint32_t number = key & TGPI_KEY_NUMBER;
	bool is_label = key & TGPI_KEY_LABEL;

	if (key & TGPI_KEY_SITE) {
		*out = number;
		return number < self->function_count ? 0 : -ENOENT;
	}
	if (number >= (is_label ? decoder->spans[TGPI_RECORD_LABEL].count : decoder->entry_count))
		return -ENOENT;

	size_t scope = number + (is_label ? decoder->entry_count : 0);
	int rc = self->site_of_scope[scope] ? 0 : add_scope(self, scope);

	*out = self->site_of_scope[scope] - 1;
	return rc;
}

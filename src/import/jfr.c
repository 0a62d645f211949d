#include "import/jfr.h"

#include "import/iso_time.h"
#include "import/jfr_parents.h"
#include "import/json_items.h"
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>

#define COMMON_PREFIX "\"jdk.Compil"

struct importer {
	struct tgpi_compiler_builder *builder;
	struct tgpi_jfr_parents parents;
	struct tgpi_map names;
	struct tgpi_pool pool; /* of the names */
	uint64_t event;	       /* from 1 */
	bool failed;
};

/* Return: NULL if there is none. */
static const char *text_at(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static bool number_at(const json_t *object, const char *key, uint64_t most, uint64_t *out)
{
	const json_t *value = json_object_get(object, key);

	*out = (uint64_t)json_integer_value(value);
	return json_is_integer(value) && *out <= most;
}

/* A hidden class is "a/B+0x12" as a callee, and has a hash after that as a caller. */
static void add_class(struct tgpi_buffer *out, const char *name)
{
	const char *address = strstr(name, "+0x");
	size_t length =
		address ? (size_t)(address - name) + 3 + strspn(address + 3, "0123456789abcdef")
			: strlen(name);

	for (size_t i = 0; i < length; i++)
		tgpi_buffer_add(out, name[i] == '/' ? "." : &name[i], 1);
}

/* Return: "java.lang.String.charAt(I)C", at one address for each method; or NULL. */
static const char *method_at(struct importer *self, const json_t *values, const char *key)
{
	TGPI_BUFFER(whole, 512);
	const json_t *method = json_object_get(values, key),
		     *type = json_object_get(method, "type");
	const char *class = json_is_string(type) ? json_string_value(type) : text_at(type, "name");
	const char *name = text_at(method, "name"), *descriptor = text_at(method, "descriptor");

	if (!class || !name)
		return NULL;
	add_class(&whole, class);
	tgpi_buffer_printf(&whole, ".%s%s", name, descriptor ? descriptor : "");

	const char *kept = tgpi_map_intern(&self->names, &self->pool, whole.bytes, whole.length);

	self->failed |= whole.failed || !kept;
	return kept;
}

/* These three return the name of a field that is missing or wrong, or NULL. */
static const char *read_phase(struct importer *self, uint64_t id, const json_t *values)
{
	struct tgpi_phase_record record = { .compilation.id = id,
					    .name = text_at(values, "phase") };
	const char *start = text_at(values, "startTime"), *duration = text_at(values, "duration");
	uint64_t level, tid;

	if (!record.name)
		return "phase";
	if (!start || !tgpi_parse_iso_time(start, &record.start_ns))
		return "startTime";
	if (!duration || !tgpi_parse_iso_duration(duration, &record.duration_ns))
		return "duration";
	if (!number_at(values, "phaseLevel", UINT32_MAX, &level))
		return "phaseLevel";
	record.level = (uint32_t)level;
	if (number_at(json_object_get(values, "eventThread"), "osThreadId", INT32_MAX, &tid))
		record.tid = (int32_t)tid;
	tgpi_compiler_add_phase(self->builder, &record);
	return NULL;
}

static const char *read_inlining(struct importer *self, uint64_t id, const json_t *values)
{
	const json_t *succeeded = json_object_get(values, "succeeded");
	uint64_t bci;
	struct tgpi_inlining_record record = {
		.compilation.id = id,
		.caller = method_at(self, values, "caller"),
		.callee = method_at(self, values, "callee"),
		.reason = text_at(values, "message"),
		.position =
			number_at(values, "bci", INT64_MAX, &bci) ? (int64_t)bci : TGPI_NO_POSITION,
		.succeeded = json_is_true(succeeded),
	};

	if (!record.caller)
		return "caller";
	if (!record.callee)
		return "callee";
	if (!json_is_boolean(succeeded))
		return "succeeded";
	self->failed |= !tgpi_jfr_parents_place(&self->parents, &record);
	tgpi_compiler_add_inlining(self->builder, &record);
	return NULL;
}

static const char *read_compilation(struct importer *self, uint64_t id, const json_t *values)
{
	struct tgpi_compilation_record record = { .key.id = id,
						  .name = method_at(self, values, "method"),
						  .compiler = text_at(values, "compiler") };
	const char *root = tgpi_jfr_parents_root(&self->parents, id);

	if (record.name && root && root != record.name)
		tgpi_compiler_add_problem(self->builder,
					  "compilation %" PRIu64 " (%.200s) lacks its first "
					  "decisions, so parents may be wrong",
					  id, record.name);
	tgpi_compiler_add_compilation(self->builder, &record);
	return NULL;
}

static void read_event(struct importer *self, const json_t *event)
{
	static const struct {
		const char *type;
		const char *(*read)(struct importer *, uint64_t, const json_t *);
	} readers[] = { { "jdk.CompilerPhase", read_phase },
			{ "jdk.CompilerInlining", read_inlining },
			{ "jdk.Compilation", read_compilation } };
	const json_t *values = json_object_get(event, "values");
	const char *type = text_at(event, "type");
	uint64_t id;

	for (size_t i = 0; type && i < TGPI_LENGTH(readers); i++) {
		if (strcmp(type, readers[i].type) != 0)
			continue;

		const char *field = number_at(values, "compileId", INT64_MAX, &id)
					    ? readers[i].read(self, id, values)
					    : "compileId";

		if (field)
			tgpi_compiler_add_problem(self->builder,
						  "event %" PRIu64 " (%s) has no valid %s",
						  self->event, type, field);
	}
}

static void parse_event(struct importer *self, const struct tgpi_buffer *text)
{
	json_error_t error;

	/* Most of a recording is other events, with long stacks. */
	if (!memmem(text->bytes, text->length, COMMON_PREFIX, strlen(COMMON_PREFIX)))
		return;

	json_t *event = json_loadb(text->bytes, text->length, 0, &error);

	if (event)
		read_event(self, event);
	else
		tgpi_compiler_add_problem(self->builder, "event %" PRIu64 " is not JSON: %s",
					  self->event, error.text);
	json_decref(event);
}

int tgpi_import_jfr(FILE *in, struct tgpi_compiler_builder *builder)
{
	TGPI_BUFFER(text, 8192);
	struct importer self = { .builder = builder, .event = 1 };
	enum tgpi_json_item item;

	for (; (item = tgpi_json_next_item(in, &text)) == TGPI_JSON_OBJECT && !self.failed;
	     self.event++)
		parse_event(&self, &text);
	if (item == TGPI_JSON_CUT)
		tgpi_compiler_add_problem(builder, "the recording is cut off at event %" PRIu64,
					  self.event);
	if (item == TGPI_JSON_OTHER)
		tgpi_compiler_add_problem(
			builder, "event %" PRIu64 " is no JSON object, so the rest is left out",
			self.event);
	tgpi_jfr_parents_free(&self.parents);
	tgpi_map_free(&self.names);
	tgpi_pool_free(&self.pool);
	return self.failed || text.failed ? -ENOMEM : 0;
}

#include "decisions.h"

#include <err.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <tagperf.h>

/* As in "a.c:16:17: 'square' inlined into 'norm' with (cost=-30, threshold=225) at callsite ...".
 */
#define REMARK \
	":([0-9]+):([0-9]+): '?([^' ]+)'? (.*)inlined into '?([^' ]+)'? (with |because )?(.*)"

enum {
	LINE = 1,
	COLUMN,
	CALLEE,
	NEGATION,
	CALLER,
	CONJUNCTION,
	REASON,
	FIELD_COUNT
};

struct call {
	int64_t id; /* TGP_INLINING_NONE for a refusal */
	int64_t parent;
	int64_t position;
	const struct function *callee; /* NULL unless it was inlined */
};

struct function {
	char *name;
	struct tgp_compilation compilation;
	struct tgp_source source;
	size_t call_count;
	struct call *calls;
};

static const char *file_text;
static size_t function_count;
static struct function *functions;
static regex_t remark_pattern;

static void *allocated(void *memory)
{
	if (!memory)
		errx(EXIT_FAILURE, "out of memory");
	return memory;
}

static const char *start_of_line(unsigned long line)
{
	const char *start = file_text;

	for (; line > 1 && strchr(start, '\n'); line--)
		start = strchr(start, '\n') + 1;
	return start;
}

/* Debug information has only its first line. It is taken to end at a brace that starts a line. */
static void add_function(LLVMValueRef value, const char *path)
{
	struct function *function = &functions[function_count++];
	unsigned int line = LLVMGetDebugLocLine(value);
	const char *start = start_of_line(line), *brace = strstr(start, "\n}");
	size_t length;

	function->name = allocated(strdup(LLVMGetValueName2(value, &length)));
	if (!line)
		errx(EXIT_FAILURE, "%s has no debug information: compile with -g", function->name);
	length = brace ? (size_t)(brace + 2 - start) : strlen(start);
	function->source = tgp_source_make(function->name, start, length, start - file_text);
	function->source.script = path;
	function->source.line = line;
	function->source.column = 1;
	function->compilation = tgp_compilation_make(function_count, function->name, "llvm");
	tgp_source_post(&function->compilation, &function->source);
}

void decisions_start(LLVMModuleRef module, const char *path, const char *text)
{
	size_t count = 1;

	file_text = text;
	if (regcomp(&remark_pattern, REMARK, REG_EXTENDED) != 0)
		errx(EXIT_FAILURE, "cannot compile the pattern of remarks");
	for (LLVMValueRef each = LLVMGetFirstFunction(module); each;
	     each = LLVMGetNextFunction(each))
		count++;
	functions = allocated(calloc(count, sizeof(*functions)));
	for (LLVMValueRef each = LLVMGetFirstFunction(module); each;
	     each = LLVMGetNextFunction(each))
		if (!LLVMIsDeclaration(each))
			add_function(each, path);
}

static struct function *function_named(const char *name)
{
	for (size_t i = 0; i < function_count; i++)
		if (strcmp(functions[i].name, name) == 0)
			return &functions[i];
	return NULL;
}

static bool is_undecided(const struct function *root, const struct function *caller, int64_t parent,
			 int64_t position)
{
	for (size_t i = 0; i < root->call_count; i++)
		if (root->calls[i].parent == parent && root->calls[i].position == position)
			return false;
	return position >= caller->source.start &&
	       position < caller->source.start + (int64_t)caller->source.length;
}

/* A remark does not say which copy of a function makes the call, and each copy gets one. */
static int64_t parent_of(const struct function *root, int64_t position)
{
	if (is_undecided(root, root, TGP_INLINING_ROOT, position))
		return TGP_INLINING_ROOT;
	for (size_t i = 0; i < root->call_count; i++)
		if (root->calls[i].callee &&
		    is_undecided(root, root->calls[i].callee, root->calls[i].id, position))
			return root->calls[i].id;
	return TGP_INLINING_NONE;
}

/* Return: the id. The library finds the caller's name from the parent. */
static int64_t post(struct function *root, struct call call, const char *name, const char *reason)
{
	call.id = tgp_inlining_post(&root->compilation, call.parent, call.position, NULL, name,
				    call.callee ? &call.callee->source : NULL, call.callee != NULL,
				    reason);
	root->calls = allocated(reallocarray(root->calls, root->call_count + 1, sizeof(call)));
	root->calls[root->call_count++] = call;
	return call.id;
}

/* LLVM works from the leaves up, so a callee brings along what was inlined into it. */
static void post_inlined(struct function *root, struct call call, const char *reason)
{
	const struct function *callee = call.callee;
	size_t count = callee->call_count;
	int64_t id = post(root, call, callee->name, reason);

	for (size_t i = 0; i < count; i++) {
		struct call inner = callee->calls[i];

		/* Ids count up, so the callee's own follow @id in order, and its root becomes @id.
		 */
		inner.parent += id + 1;
		if (inner.callee)
			post(root, inner, inner.callee->name, "inlined earlier");
	}
}

static void take_fields(char *const *fields)
{
	struct function *root = function_named(fields[CALLER]);
	char *call_site = strstr(fields[REASON], " at callsite ");
	struct call call = {
		.position = start_of_line(strtoul(fields[LINE], NULL, 10)) - file_text +
			    strtol(fields[COLUMN], NULL, 10) - 1,
		.callee = *fields[NEGATION] ? NULL : function_named(fields[CALLEE]),
	};

	if (call_site)
		*call_site = '\0';
	call.parent = root ? parent_of(root, call.position) : TGP_INLINING_NONE;
	if (call.parent == TGP_INLINING_NONE)
		warnx("cannot place a call of %s in %s", fields[CALLEE], fields[CALLER]);
	else if (call.callee)
		post_inlined(root, call, fields[REASON]);
	else
		post(root, call, fields[CALLEE], fields[REASON]);
}

void decisions_take_remark(const char *remark)
{
	regmatch_t matches[FIELD_COUNT];
	char *fields[FIELD_COUNT];

	if (regexec(&remark_pattern, remark, FIELD_COUNT, matches, 0) != 0) {
		warnx("cannot read the remark \"%s\"", remark);
		return;
	}
	for (size_t i = 0; i < FIELD_COUNT; i++)
		fields[i] =
			allocated(matches[i].rm_so < 0
					  ? strdup("")
					  : strndup(remark + matches[i].rm_so,
						    (size_t)(matches[i].rm_eo - matches[i].rm_so)));
	take_fields(fields);
	for (size_t i = 0; i < FIELD_COUNT; i++)
		free(fields[i]);
}

void decisions_finish(void)
{
	for (size_t i = 0; i < function_count; i++) {
		free(functions[i].name);
		free(functions[i].calls);
	}
	free(functions);
	regfree(&remark_pattern);
}

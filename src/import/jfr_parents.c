/*
 * HotSpot decides depth first, so the parent is normally a copy on the path to the latest decision:
 * an open one. But C2 can put off reading a body, so a copy that has made no call yet is possible
 * too. Records are referred to by their index plus 1, and 0 is none.
 */
#include "import/jfr_parents.h"

struct compilation {
	const char *root_name;
	uint32_t root;
	uint32_t top; /* the innermost open copy */
	uint32_t next_id;
	bool has_guessed; /* copies were closed that may still be open */
};

/* Within one compilation. */
struct method {
	uint32_t copies;
	uint32_t possible; /* copies that are open, or have made no call */
	uint32_t innermost;
	uint32_t latest;
};

struct copy {
	int64_t id;
	const char *last_callee; /* NULL until it makes a call */
	int64_t last_position;
	uint32_t method;
	uint32_t below; /* the next open copy */
	uint32_t outer; /* the next open copy of the same method */
};

static struct copy *copy_at(const struct tgpi_jfr_parents *self, uint32_t number)
{
	return (struct copy *)self->copies.items + (number - 1);
}

static struct method *method_at(const struct tgpi_jfr_parents *self, uint32_t number)
{
	return (struct method *)self->methods.items + (number - 1);
}

static struct compilation *find_compilation(const struct tgpi_jfr_parents *self, uint64_t id)
{
	uint64_t number = tgpi_map_get(&self->compilation_by_id, id, 0);

	return number ? (struct compilation *)self->compilations.items + (number - 1) : NULL;
}

static uint32_t find_method(const struct tgpi_jfr_parents *self, uint64_t id, const char *name)
{
	return (uint32_t)tgpi_map_get(&self->method_by_name, id, (uintptr_t)name);
}

static void open_copy(struct tgpi_jfr_parents *self, struct compilation *compilation,
		      uint32_t number)
{
	struct copy *copy = copy_at(self, number);
	struct method *method = method_at(self, copy->method);

	copy->below = compilation->top;
	copy->outer = method->innermost;
	compilation->top = method->innermost = number;
	method->possible += copy->last_callee != NULL;
}

static void close_above(struct tgpi_jfr_parents *self, struct compilation *compilation,
			uint32_t number)
{
	while (compilation->top != number) {
		const struct copy *copy = copy_at(self, compilation->top);
		struct method *method = method_at(self, copy->method);

		method->innermost = copy->outer;
		method->possible -= copy->last_callee != NULL;
		compilation->top = copy->below;
	}
}

static bool add_copy(struct tgpi_jfr_parents *self, uint64_t compilation, const char *name,
		     int64_t id)
{
	struct copy copy = { .id = id, .method = find_method(self, compilation, name) };

	if (!copy.method) {
		copy.method = self->methods.count + 1;
		if (!tgpi_array_add(&self->methods, &(struct method){ 0 }, sizeof(struct method)) ||
		    !tgpi_map_put(&self->method_by_name, compilation, (uintptr_t)name, copy.method))
			return false;
	}
	if (!tgpi_array_add(&self->copies, &copy, sizeof(copy)))
		return false;

	struct method *method = method_at(self, copy.method);

	method->copies++;
	method->possible++;
	method->latest = self->copies.count;
	open_copy(self, find_compilation(self, compilation), method->latest);
	return true;
}

static bool add_compilation(struct tgpi_jfr_parents *self, uint64_t id, const char *root_name)
{
	struct compilation compilation = { .root_name = root_name, .root = self->copies.count + 1 };

	return tgpi_array_add(&self->compilations, &compilation, sizeof(compilation)) &&
	       tgpi_map_put(&self->compilation_by_id, id, 0, self->compilations.count) &&
	       add_copy(self, id, root_name, TGPI_NO_INLINING);
}

/* A body is read forwards, so a call that is not past a copy's latest is likelier an outer one's.
 */
static uint32_t choose_open(const struct tgpi_jfr_parents *self, uint32_t number,
			    const struct tgpi_inlining_record *record)
{
	for (;;) {
		const struct copy *copy = copy_at(self, number);
		bool is_behind = copy->last_callee && (record->position < copy->last_position ||
						       (record->position == copy->last_position &&
							record->callee == copy->last_callee));

		if (!is_behind || !copy->outer)
			return number;
		number = copy->outer;
	}
}

/* Leave the parent on top. Return: whether others are possible. */
static bool choose_parent(struct tgpi_jfr_parents *self, struct compilation *compilation,
			  const struct tgpi_inlining_record *record)
{
	uint32_t number = find_method(self, record->compilation.id, record->caller);

	if (!number) {
		close_above(self, compilation, compilation->root);
		compilation->has_guessed = true;
		return true;
	}

	const struct method *method = method_at(self, number);
	bool is_ambiguous = (compilation->has_guessed || !method->innermost ? method->copies
									    : method->possible) > 1;

	if (method->innermost) {
		uint32_t parent = choose_open(self, method->innermost, record);

		compilation->has_guessed |= parent != method->innermost;
		close_above(self, compilation, parent);
	} else {
		close_above(self, compilation, compilation->root);
		open_copy(self, compilation, method->latest);
	}
	/* Unless it was recursion, a copy that has made no call may just have got this one. */
	compilation->has_guessed |= is_ambiguous && !copy_at(self, compilation->top)->outer;
	return is_ambiguous;
}

bool tgpi_jfr_parents_place(struct tgpi_jfr_parents *self, struct tgpi_inlining_record *record)
{
	uint64_t id = record->compilation.id;

	if (!find_compilation(self, id) && !add_compilation(self, id, record->caller))
		return false;

	struct compilation *compilation = find_compilation(self, id);

	record->parent_is_ambiguous = choose_parent(self, compilation, record);

	struct copy *parent = copy_at(self, compilation->top);

	parent->last_callee = record->callee;
	parent->last_position = record->position;
	record->parent = parent->id;
	if (!record->succeeded)
		return true;
	record->id = compilation->next_id++;
	return add_copy(self, id, record->callee, record->id);
}

const char *tgpi_jfr_parents_root(const struct tgpi_jfr_parents *self, uint64_t compilation)
{
	const struct compilation *found = find_compilation(self, compilation);

	return found ? found->root_name : NULL;
}

void tgpi_jfr_parents_free(struct tgpi_jfr_parents *self)
{
	free(self->compilations.items);
	free(self->methods.items);
	free(self->copies.items);
	tgpi_map_free(&self->compilation_by_id);
	tgpi_map_free(&self->method_by_name);
}

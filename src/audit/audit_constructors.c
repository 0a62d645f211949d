/*
 * An object's DT_INIT_ARRAY is pointed at one function of ours, which calls the real ones. The
 * loader does not tell a constructor whose it is, so each object needs a function of its own.
 */
#include "audit/audit_constructors.h"

#include <stdbool.h>
#include <stddef.h>

typedef void constructor(int count, char **arguments, char **environment);

struct timed_object {
	constructor *stand_in;
	constructor *const *constructors;
	size_t count;
	struct tgpi_audit_interval *interval;
};

#define MAX_TIMED_OBJECTS 256

static struct timed_object timed_objects[MAX_TIMED_OBJECTS];
static size_t timed_count;

__attribute__((noinline)) static void run_timed(int count, char **arguments, char **environment,
						const struct timed_object *object)
{
	tgpi_audit_stamp(&object->interval->start_ns);
	for (size_t i = 0; i < object->count; i++)
		object->constructors[i](count, arguments, environment);
	tgpi_audit_stamp(&object->interval->end_ns);
}

/* Each number is four digits in base 4. */
#define FOR_4(each, a, b, c) each(a, b, c, 0) each(a, b, c, 1) each(a, b, c, 2) each(a, b, c, 3)
#define FOR_16(each, a, b) \
	FOR_4(each, a, b, 0) FOR_4(each, a, b, 1) FOR_4(each, a, b, 2) FOR_4(each, a, b, 3)
#define FOR_64(each, a) FOR_16(each, a, 0) FOR_16(each, a, 1) FOR_16(each, a, 2) FOR_16(each, a, 3)
#define FOR_256(each) FOR_64(each, 0) FOR_64(each, 1) FOR_64(each, 2) FOR_64(each, 3)

#define DEFINE_STAND_IN(a, b, c, d) \
	static void stand_in_##a##b##c##d(int count, char **arguments, char **environment) \
	{ \
		run_timed(count, arguments, environment, \
			  &timed_objects[64 * (a) + 16 * (b) + 4 * (c) + (d)]); \
	}
#define LIST_STAND_IN(a, b, c, d) stand_in_##a##b##c##d,

FOR_256(DEFINE_STAND_IN)

static constructor *const stand_ins[MAX_TIMED_OBJECTS] = { FOR_256(LIST_STAND_IN) };

static ElfW(Dyn) * find_entry(const struct link_map *object, ElfW(Sxword) tag)
{
	for (ElfW(Dyn) *entry = object->l_ld; entry && entry->d_tag != DT_NULL; entry++)
		if (entry->d_tag == tag)
			return entry;
	return NULL;
}

/*
 * Where the dynamic section is writable, the loader has just added the object's address to
 * DT_STRTAB. That shows only if the address is higher than any in the object's file.
 */
static bool dynamic_section_is_writable(const struct link_map *object)
{
	const ElfW(Dyn) *strings = find_entry(object, DT_STRTAB);
	uintptr_t section = (uintptr_t)object->l_ld;

	return strings && object->l_addr > UINT32_MAX && section > object->l_addr &&
	       strings->d_un.d_ptr >= object->l_addr;
}

void tgpi_audit_time_constructors(const struct link_map *object,
				  struct tgpi_audit_interval *interval)
{
	ElfW(Dyn) *array = find_entry(object, DT_INIT_ARRAY);
	ElfW(Dyn) *size = find_entry(object, DT_INIT_ARRAYSZ);

	if (!array || !size || timed_count == MAX_TIMED_OBJECTS ||
	    !dynamic_section_is_writable(object))
		return;

	struct timed_object *timed = &timed_objects[timed_count];

	timed->stand_in = stand_ins[timed_count++];
	timed->constructors = (constructor *const *)(object->l_addr + array->d_un.d_ptr);
	timed->count = size->d_un.d_val / sizeof(timed->stand_in);
	timed->interval = interval;
	array->d_un.d_ptr = (uintptr_t)&timed->stand_in - object->l_addr;
	size->d_un.d_val = sizeof(timed->stand_in);
}

/*
 * The LD_AUDIT module: see rtld-audit(7). It asks for no bindings and has no PLT hooks, so calls
 * go as they would without it. The loader's lock keeps threads apart.
 */
#include "audit/audit_constructors.h"
#include "audit/audit_file.h"
#include "audit/audit_system.h"
#include "base/compiler.h"

#define EXPORTED __attribute__((visibility("default")))

static struct tgpi_audit_file *file;
static uint64_t search_ns; /* 0 unless an object is being looked for */
static bool has_seen_program, has_relocated;

static bool is_own_file(void)
{
	return file && TGPI_SYSTEM_CALL(getpid, 0) == file->pid;
}

void tgpi_audit_stamp(uint64_t *time)
{
	if (is_own_file())
		*time = tgpi_system_clock_ns(CLOCK_MONOTONIC);
}

/* glibc passes every constructor the arguments of main(). */
__attribute__((constructor)) static void start(int count, char **arguments, char **environment)
{
	(void)count;
	file = tgpi_audit_file_create(arguments, environment);
}

/* An audit module's destructors come after all others. */
__attribute__((destructor)) static void finish(void)
{
	if (file)
		tgpi_audit_stamp(&file->exit_ns);
}

/* With 0, the loader drops the module without a word. */
EXPORTED unsigned int la_version(unsigned int version)
{
	if (!file)
		return 0;
	return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* NOLINTBEGIN(readability-non-const-parameter): <link.h> declares these. */

EXPORTED char *la_objsearch(const char *name, uintptr_t *cookie, unsigned int flag)
{
	(void)cookie;
	if (flag == LA_SER_ORIG) {
		search_ns = 0;
		/* Other threads' calls of dlopen() have no place in the main thread's tree. */
		if (TGPI_SYSTEM_CALL(gettid, 0) == file->pid)
			search_ns = tgpi_system_clock_ns(CLOCK_MONOTONIC);
	}
	return (char *)(uintptr_t)name;
}

static const char *file_name(const char *path)
{
	const char *name = path;

	for (; *path; path++)
		if (*path == '/')
			name = path + 1;
	return name;
}

static void add_object(const struct link_map *map, struct tgpi_audit_interval loading)
{
	uint32_t count = file->object_count;

	if (count >= TGPI_AUDIT_MAX_OBJECTS) {
		file->lost_objects++;
		return;
	}

	struct tgpi_audit_object *object = &file->objects[count];

	object->loading = loading;
	tgpi_audit_copy(object->name, object->name + sizeof(object->name), file_name(map->l_name));
	if (!has_relocated)
		tgpi_audit_time_constructors(map, &object->constructors);
	TGPI_STORE_RELEASE(file->object_count, count + 1);
}

/* The program, the loader itself and the vDSO come first, and with no search. */
EXPORTED unsigned int la_objopen(struct link_map *map, Lmid_t lmid, uintptr_t *cookie)
{
	(void)cookie;
	if (!has_relocated && lmid != LM_ID_BASE)
		return 0;
	if (!has_seen_program) {
		tgpi_audit_time_constructors(map, &file->program_constructors);
	} else if (search_ns) {
		uint64_t now_ns = tgpi_system_clock_ns(CLOCK_MONOTONIC);

		add_object(map, (struct tgpi_audit_interval){ search_ns, now_ns });
		if (!has_relocated)
			file->loaded_ns = now_ns;
	}
	has_seen_program = true;
	search_ns = 0;
	return 0;
}

/* At the start, unlike in dlopen(), the objects are called consistent after their relocation. */
EXPORTED void la_activity(uintptr_t *cookie, unsigned int flag)
{
	(void)cookie;
	if (flag == LA_ACT_CONSISTENT && has_seen_program && !has_relocated) {
		has_relocated = true;
		tgpi_audit_stamp(&file->relocated_ns);
	}
}

EXPORTED void la_preinit(uintptr_t *cookie)
{
	(void)cookie;
	tgpi_audit_stamp(&file->main_ns);
}

/* NOLINTEND(readability-non-const-parameter) */

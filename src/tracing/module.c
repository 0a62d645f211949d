#include "tracing/module.h"

#include "base/compiler.h"
#include "base/region.h"
#include <dlfcn.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static void find_bounds(struct tgpi_loaded_module *module)
{
	module->start = UINTPTR_MAX;
	module->end = 0;
	for (size_t i = 0; i < module->segment_count; i++) {
		const ElfW(Phdr) *segment = &module->segments[i];
		uintptr_t start = module->bias + segment->p_vaddr;

		if (segment->p_type == PT_LOAD && start < module->start)
			module->start = start;
		if (segment->p_type == PT_LOAD && start + segment->p_memsz > module->end)
			module->end = start + segment->p_memsz;
	}
}

/* Since glibc 2.35. Unlike dl_iterate_phdr(), it takes no lock and is async-signal-safe. */
#ifdef DLFO_STRUCT_HAS_EH_DBASE
bool tgpi_module_find(uintptr_t address, struct tgpi_loaded_module *out)
{
	struct dl_find_object found;

	if (_dl_find_object((void *)address, &found) != 0)
		return false;

	const ElfW(Ehdr) *header = found.dlfo_map_start;

	*out = (struct tgpi_loaded_module){ .bias = found.dlfo_link_map->l_addr,
					    .name = found.dlfo_link_map->l_name };
	/* Of a program with gaps between its segments, only the one segment is reported. */
	if (!*out->name) {
		out->segments = (const void *)getauxval(AT_PHDR);
		out->segment_count = getauxval(AT_PHNUM);
	} else if (memcmp(header->e_ident, ELFMAG, SELFMAG) == 0) {
		out->segments = (const void *)((const char *)header + header->e_phoff);
		out->segment_count = header->e_phnum;
	}
	find_bounds(out);
	return address >= out->start && address < out->end;
}
#else
struct search {
	uintptr_t address;
	struct tgpi_loaded_module *out;
};

static int try_module(struct dl_phdr_info *info, size_t size, void *data)
{
	struct search *search = data;

	(void)size;
	*search->out = (struct tgpi_loaded_module){ .bias = info->dlpi_addr,
						    .name = info->dlpi_name,
						    .segments = info->dlpi_phdr,
						    .segment_count = info->dlpi_phnum };
	find_bounds(search->out);
	return search->address >= search->out->start && search->address < search->out->end;
}

bool tgpi_module_find(uintptr_t address, struct tgpi_loaded_module *out)
{
	return dl_iterate_phdr(try_module, &(struct search){ address, out });
}
#endif

static void copy_build_id(const ElfW(Phdr) * segment, uintptr_t bias,
			  struct tgpi_module_record *record)
{
	const char *notes = (const char *)(bias + segment->p_vaddr);
	size_t step = segment->p_align == 8 ? 8 : 4;

	for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
		const ElfW(Nhdr) *note = (const void *)(notes + at);
		size_t value = TGPI_ROUND_UP(at + sizeof(*note) + note->n_namesz, step);

		at = TGPI_ROUND_UP(value + note->n_descsz, step);
		if (at <= segment->p_memsz && note->n_type == NT_GNU_BUILD_ID &&
		    note->n_namesz == sizeof("GNU") &&
		    memcmp(note + 1, "GNU", sizeof("GNU")) == 0 &&
		    note->n_descsz <= TGPI_MAX_BUILD_ID) {
			memcpy(record->build_id, notes + value, note->n_descsz);
			record->build_id_size = note->n_descsz;
		}
	}
}

/* The loader has no name for the program, and keeps a relative one as it was given. */
static const char *absolute_path(const char *name)
{
	static char path[TGPI_MAX_MODULE_PATH + 1]; /* a signal's stack may be small */

	if (!*name) {
		ssize_t length = readlink("/proc/self/exe", path, sizeof(path) - 1);

		path[length > 0 ? length : 0] = '\0';
		return path;
	}
	if (*name == '/' || !getcwd(path, sizeof(path)) ||
	    strlen(path) + 1 + strlen(name) >= sizeof(path))
		return name;
	memcpy(stpcpy(path + strlen(path), "/"), name, strlen(name) + 1);
	return path;
}

const char *tgpi_module_path(const struct tgpi_loaded_module *module)
{
	return module->name ? absolute_path(module->name) : "";
}

void tgpi_module_copy_build_id(const struct tgpi_loaded_module *module,
			       struct tgpi_module_record *record)
{
	for (size_t i = 0; i < module->segment_count; i++)
		if (module->segments[i].p_type == PT_NOTE)
			copy_build_id(&module->segments[i], module->bias, record);
}

bool tgpi_module_announce(const struct tgpi_loaded_module *module)
{
	const char *path = tgpi_module_path(module);
	size_t length = strnlen(path, TGPI_MAX_MODULE_PATH);
	struct tgpi_module_record *record =
		tgpi_region_append_spare(TGPI_RECORD_MODULE, sizeof(*record) + length + 1);

	if (!record)
		return false;
	memcpy(record->path, path, length);
	tgpi_module_copy_build_id(module, record);
	return true;
}

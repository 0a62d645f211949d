#include "log/config/catalogue.h"

#include "base/clock.h"
#include "base/guard.h"
#include "log/config/routing.h"
#include <link.h>
#include <stdatomic.h>

#define NOTE_OWNER "tagperf"

/* Its text is the tags and a NUL, then perhaps a description and a NUL. */
#define NOTE_TAGSET 1

#define PATIENCE_NS (2 * TGPI_NS_PER_SECOND)
#define PAUSE_NS 50000

/*
 * A scan holds the loader's lock, which glibc would leave held in a child for good. So scans and
 * forks take turns: each counts itself, and then looks at the other's count.
 */
static atomic_uint scans, forks;
static TGPI_THREAD_LOCAL unsigned int own_forks;

/* The loader's count of loaded objects at the last complete scan. */
static unsigned long long scanned_loads;

static void read_note(const char *text, size_t size)
{
	if (size == 0 || text[size - 1] != '\0')
		return;

	struct tgpi_span tags = tgpi_span_of(text);

	/* A bad tag set is reported by its site, when that first runs. */
	tgpi_routing_add_tagset(tags, tags.length + 1 < size ? text + tags.length + 1 : NULL, NULL);
}

static void read_segment(const char *notes, size_t size, size_t alignment)
{
	for (size_t offset = 0; offset + sizeof(ElfW(Nhdr)) <= size;) {
		const ElfW(Nhdr) *note = (const void *)(notes + offset);
		size_t name = offset + sizeof(*note);

		if (note->n_namesz > size - name)
			return;

		size_t text = TGPI_ROUND_UP(name + note->n_namesz, alignment);

		if (text > size || note->n_descsz > size - text)
			return;
		if (note->n_type == NOTE_TAGSET && note->n_namesz == sizeof(NOTE_OWNER) &&
		    memcmp(notes + name, NOTE_OWNER, sizeof(NOTE_OWNER)) == 0)
			read_note(notes + text, note->n_descsz);
		offset = TGPI_ROUND_UP(text + note->n_descsz, alignment);
	}
}

/* Tools that edit binaries can leave notes outside of everything that is mapped. */
static bool is_mapped(const struct dl_phdr_info *object, const ElfW(Phdr) * notes)
{
	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];

		if (segment->p_type == PT_LOAD && notes->p_vaddr >= segment->p_vaddr &&
		    notes->p_vaddr + notes->p_memsz <= segment->p_vaddr + segment->p_memsz)
			return true;
	}
	return false;
}

static int read_object(struct dl_phdr_info *object, size_t size, void *loads)
{
	(void)size;
	*(unsigned long long *)loads = object->dlpi_adds;
	if (object->dlpi_adds && object->dlpi_adds == TGPI_LOAD_ACQUIRE(scanned_loads))
		return 1;
	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];

		if (segment->p_type == PT_NOTE && is_mapped(object, segment))
			read_segment((const char *)(object->dlpi_addr + segment->p_vaddr),
				     segment->p_memsz, segment->p_align == 8 ? 8 : 4);
	}
	return 0;
}

static uint64_t deadline_from_now(void)
{
	return tgpi_clock_ns(CLOCK_MONOTONIC) + PATIENCE_NS;
}

/* The other side may be waiting for a lock of the caller's. Return: false if the time is up. */
static bool wait_for_none(const atomic_uint *count, uint64_t deadline_ns)
{
	struct tgpi_guard guard;
	bool is_in_time = true;

	tgpi_guard_enter(&guard);
	while (*count && (is_in_time = tgpi_clock_ns(CLOCK_MONOTONIC) < deadline_ns))
		nanosleep(&(struct timespec){ .tv_nsec = PAUSE_NS }, NULL);
	tgpi_guard_leave(&guard);
	return is_in_time;
}

static void begin_scan(void)
{
	uint64_t deadline_ns = deadline_from_now();

	scans++;
	for (bool is_in_time = true; is_in_time && forks && !own_forks; scans++) {
		scans--;
		is_in_time = wait_for_none(&forks, deadline_ns);
	}
}

void tgpi_catalogue_load(void)
{
	unsigned long long loads = 0;

	begin_scan();
	dl_iterate_phdr(read_object, &loads);
	scans--;
	TGPI_STORE_RELEASE(scanned_loads, loads);
}

void tgpi_catalogue_before_fork(void)
{
	own_forks++;
	forks++;
	if (scans)
		wait_for_none(&scans, deadline_from_now());
}

void tgpi_catalogue_after_fork_in_parent(void)
{
	forks--;
	own_forks--;
}

void tgpi_catalogue_after_fork_in_child(void)
{
	scans = 0;
	forks = --own_forks;
}

#include "log/outputs/archives.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

static const char *name_of(struct tgpi_archives *archives, unsigned int number)
{
	int digits = archives->count > 100 ? 3 : archives->count > 10 ? 2 : 1;

	(void)snprintf(archives->name, sizeof(archives->name), "%s.%0*u", archives->path->text,
		       digits, number);
	return archives->name;
}

static bool is_earlier(struct timespec one, struct timespec other)
{
	return one.tv_sec != other.tv_sec ? one.tv_sec < other.tv_sec : one.tv_nsec < other.tv_nsec;
}

/* The lowest unused one, or else the oldest. Return: false on meeting an irregular one. */
static bool choose_first(struct tgpi_archives *archives, unsigned int *chosen)
{
	struct timespec oldest = { 0 };
	struct stat status;

	*chosen = 0;
	for (unsigned int number = 0; number < archives->count; number++) {
		if (stat(name_of(archives, number), &status) < 0) {
			*chosen = number;
			break;
		}
		if (!S_ISREG(status.st_mode))
			return false;
		if (number == 0 || is_earlier(status.st_mtim, oldest)) {
			oldest = status.st_mtim;
			*chosen = number;
		}
	}
	return true;
}

static int refuse_irregular(const struct tgpi_archives *archives, struct tgpi_buffer *reason)
{
	return tgpi_refuse(
		reason, EINVAL,
		"Possible rotation target file '%s' already exists but is not a regular file.",
		TGPI_SHOW_TEXT(archives->name + archives->path->given));
}

int tgpi_archives_check(struct tgpi_archives *archives, const struct tgpi_path *path,
			unsigned int count, struct tgpi_buffer *reason)
{
	unsigned int first;

	archives->path = path;
	archives->count = count;
	return choose_first(archives, &first) ? 0 : refuse_irregular(archives, reason);
}

int tgpi_archives_open(struct tgpi_archives *archives, const struct tgpi_path *path,
		       unsigned int count, bool exists, struct tgpi_buffer *reason)
{
	unsigned int first;

	archives->path = path;
	archives->count = count;
	archives->rotation = NULL;
	if (count == 0)
		return 0;
	if (!choose_first(archives, &first) && exists)
		return refuse_irregular(archives, reason);

	struct tgpi_rotation *rotation = mmap(NULL, sizeof(*rotation), PROT_READ | PROT_WRITE,
					      MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (rotation == MAP_FAILED)
		return tgpi_refuse(reason, errno, "Could not set up log file rotation: %m");
	rotation->next = first;
	archives->rotation = rotation;
	return 0;
}

void tgpi_archives_close(struct tgpi_archives *archives)
{
	if (archives->rotation)
		munmap(archives->rotation, sizeof(*archives->rotation));
	archives->rotation = NULL;
}

void tgpi_archives_set_size(struct tgpi_archives *archives, uint64_t size)
{
	if (archives->rotation)
		TGPI_STORE(archives->rotation->written, size);
}

uint64_t tgpi_archives_size(const struct tgpi_archives *archives)
{
	return archives->rotation ? TGPI_LOAD(archives->rotation->written) : 0;
}

bool tgpi_archives_due(struct tgpi_archives *archives, size_t length, uint64_t limit)
{
	struct tgpi_rotation *rotation = archives->rotation;

	return rotation && limit && TGPI_FETCH_ADD(rotation->written, length) + length >= limit &&
	       __atomic_exchange_n(&rotation->written, 0, __ATOMIC_RELAXED) >= limit;
}

int tgpi_archives_add(struct tgpi_archives *archives)
{
	uint64_t number = TGPI_FETCH_ADD(archives->rotation->next, 1) % archives->count;

	if (rename(archives->path->text, name_of(archives, (unsigned int)number)) < 0)
		return -errno;
	__atomic_fetch_add(&archives->rotation->generation, 1, __ATOMIC_RELEASE);
	return 0;
}

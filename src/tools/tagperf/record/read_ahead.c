#include "tools/tagperf/record/read_ahead.h"

#include "base/arena.h"
#include "base/clock.h"
#include "base/compiler.h"
#include "tools/common/usage.h"
#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define PAUSE_NS 20000000

/* A smaller region is decoded into small blocks, which take nothing from a stock. */
#define MIN_REGION_SIZE ((size_t)4 << 20)
#define MAX_STOCK_SIZE ((size_t)256 << 20)

struct read_ahead {
	struct tgpi_symbols *symbols;
	pid_t pid;
	const char *directory;
	pthread_t thread;
	bool stop; /* atomic */
	sem_t wake_up;
	struct tgpi_stock stock;
};

static void read_program(struct read_ahead *self)
{
	char *link = text_of("/proc/%d/exe", (int)self->pid);
	char *path = realpath(link, NULL);

	if (path)
		tgpi_symbols_read_ahead(self->symbols, path, &self->stop);
	free(path);
	free(link);
}

static size_t largest_file_in(const char *path)
{
	DIR *directory = opendir(path);
	struct stat status;
	off_t largest = 0;

	if (!directory)
		return 0;
	for (const struct dirent *entry; (entry = readdir(directory));)
		if (fstatat(dirfd(directory), entry->d_name, &status, 0) == 0 &&
		    status.st_size > largest)
			largest = status.st_size;
	closedir(directory);
	return (size_t)largest;
}

/* Return: addresses for the largest stock, from a huge page's boundary on, or NULL. */
static char *reserve_stock(void)
{
	char *start = mmap(NULL, MAX_STOCK_SIZE + TGPI_HUGE_PAGE, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (start == MAP_FAILED)
		return NULL;

	size_t skipped = -(uintptr_t)start % TGPI_HUGE_PAGE;

	munmap(start, skipped);
	munmap(start + skipped + MAX_STOCK_SIZE, TGPI_HUGE_PAGE - skipped);
	tgpi_prefer_huge_pages(start + skipped, MAX_STOCK_SIZE);
	return start + skipped;
}

/* Decoding needs about half as much again as the region holds. */
static void fill_stock(struct read_ahead *self)
{
	struct tgpi_stock *stock = &self->stock;
	size_t region_size = largest_file_in(self->directory);

	if (!stock->start && region_size >= MIN_REGION_SIZE)
		stock->start = reserve_stock();
	while (stock->start && stock->size < region_size + region_size / 2 &&
	       stock->size < MAX_STOCK_SIZE && !TGPI_LOAD(self->stop)) {
		tgpi_prefault(stock->start + stock->size, TGPI_HUGE_PAGE);
		stock->size += TGPI_HUGE_PAGE;
	}
}

static void *work(void *argument)
{
	struct read_ahead *self = argument;

	read_program(self);
	while (!TGPI_LOAD(self->stop)) {
		fill_stock(self);

		struct timespec next = tgpi_timespec_of(tgpi_clock_ns(CLOCK_MONOTONIC) + PAUSE_NS);

		sem_clockwait(&self->wake_up, CLOCK_MONOTONIC, &next);
	}
	return NULL;
}

/* On a single core, our time would show up in the command's. */
static bool has_second_core(void)
{
	cpu_set_t cores;

	return sched_getaffinity(0, sizeof(cores), &cores) == 0 && CPU_COUNT(&cores) > 1;
}

/* The thread inherits a mask that blocks the signals which the launch awaits. */
struct read_ahead *read_ahead_start(struct tgpi_symbols *symbols, const struct launch *launch)
{
	struct read_ahead *self = allocated(malloc(sizeof(*self)));

	*self = (struct read_ahead){ .symbols = symbols,
				     .pid = launch->pid,
				     .directory = launch->directory };
	sem_init(&self->wake_up, 0, 0);
	if (has_second_core() && pthread_create(&self->thread, NULL, work, self) == 0)
		return self;
	free(self);
	return NULL;
}

void read_ahead_stop(struct read_ahead *self)
{
	if (!self)
		return;
	TGPI_STORE(self->stop, true);
	sem_post(&self->wake_up);
	pthread_join(self->thread, NULL);
	if (self->stock.start)
		munmap(self->stock.start + self->stock.size, MAX_STOCK_SIZE - self->stock.size);
	tgpi_pools_swap_stock(self->stock);
	free(self);
}

void read_ahead_release_pages(void)
{
	struct tgpi_stock rest = tgpi_pools_swap_stock((struct tgpi_stock){ 0 });

	if (rest.size)
		munmap(rest.start, rest.size);
}

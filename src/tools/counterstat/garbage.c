#include "tools/counterstat/garbage.h"

#include "base/leftover.h"
#include "base/text.h"
#include "tools/common/usage.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Return: 1, 0 or -errno. */
static int is_garbage(int directory, const char *name)
{
	struct tgpi_region_header header;
	int fd = tgpi_region_open_at(directory, name, O_RDONLY, &header);

	if (fd < 0)
		return fd == -ENODATA ? tgpi_is_abandoned_draft(directory, name) : fd;

	int alive = tgpi_region_writer_is_alive(fd);

	close(fd);
	return alive < 0 ? alive : !alive;
}

static bool collect_in(const char *path, bool verbose)
{
	DIR *directory = opendir(path);
	bool succeeded = true;

	if (!directory) {
		complain(path, "%m");
		return false;
	}
	for (const struct dirent *entry; (entry = readdir(directory));) {
		int rc = is_garbage(dirfd(directory), entry->d_name);

		if (rc > 0 && unlinkat(dirfd(directory), entry->d_name, 0) < 0)
			rc = errno == ENOENT ? 0 : -errno;
		/* Such a name is of our pattern, so it needs no escaping. */
		if (rc < 0) {
			complain(path, "cannot remove %s: %s", entry->d_name, strerror(-rc));
			succeeded = false;
		} else if (rc > 0 && verbose) {
			tgpi_text_print(stdout, path);
			printf("/%s\n", entry->d_name);
		}
	}
	closedir(directory);
	return succeeded;
}

int collect_garbage(const struct arguments *arguments)
{
	bool succeeded = true;

	for (size_t i = 0; i < arguments->target_count; i++)
		succeeded &= collect_in(arguments->targets[i], arguments->verbose);
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

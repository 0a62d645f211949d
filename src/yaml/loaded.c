#include "yaml/loaded.h"

#include "base/compiler.h"
#include "base/span.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct tgpi_yaml_file *first;

static void add_segments(char *end, const char *path)
{
	struct tgpi_span rest = tgpi_span_of(path), segment;

	/* The last stays as it is, since "file/" is not "file". */
	while (tgpi_span_next(&rest, '/', &segment))
		if (!rest.text || (segment.length && !tgpi_span_is(segment, ".")))
			end = mempcpy(stpcpy(end, "/"), segment.text, segment.length);
	*end = '\0';
}

/* Not realpath(): a symbolic link that is pointed at a new file must be followed anew. */
struct tgpi_yaml_file *tgpi_yaml_file_new(const char *path)
{
	char *directory = path[0] == '/' ? strdup("/") : getcwd(NULL, 0);

	if (!directory)
		return NULL;

	struct tgpi_yaml_file *file =
		calloc(1, sizeof(*file) + strlen(directory) + strlen(path) + 2);

	if (file)
		add_segments(directory[1] ? stpcpy(file->path, directory) : file->path, path);
	free(directory);
	return file;
}

void tgpi_yaml_loaded_add(struct tgpi_yaml_file *file)
{
	struct tgpi_yaml_file **link = &first, *other = NULL;

	/* Release publishes the path, and acquire reads the other's. */
	while (!__atomic_compare_exchange_n(link, &other, file, false, __ATOMIC_ACQ_REL,
					    __ATOMIC_ACQUIRE)) {
		if (strcmp(other->path, file->path) == 0) {
			free(file);
			return;
		}
		link = &other->next;
		other = NULL;
	}
}

const struct tgpi_yaml_file *tgpi_yaml_loaded_next(const struct tgpi_yaml_file *file)
{
	return file ? TGPI_LOAD_ACQUIRE(file->next) : TGPI_LOAD_ACQUIRE(first);
}

/* How much a program grows with each log statement. */
#include "contender.h"
#include "rows/rows.h"
#include "table.h"
#include <err.h>
#include <link.h>
#include <stdlib.h>

struct extent {
	enum logger logger;
	unsigned flags; /* of the sections that count */
};

static double section_bytes(const char *path, unsigned flags)
{
	FILE *file = fopen(path, "re");
	ElfW(Ehdr) header;
	ElfW(Shdr) section;
	double bytes = 0;

	if (!file || fread(&header, sizeof(header), 1, file) != 1 ||
	    fseeko(file, (off_t)header.e_shoff, SEEK_SET) < 0)
		err(EXIT_FAILURE, "%s", path);
	for (int i = 0; i < header.e_shnum; i++) {
		if (fread(&section, sizeof(section), 1, file) != 1)
			errx(EXIT_FAILURE, "%s is cut short", path);
		if (section.sh_flags & flags)
			bytes += (double)section.sh_size;
	}
	fclose(file);
	return bytes;
}

static double sample_growth(struct variant *variant)
{
	const struct extent *extent = variant->context;

	return (section_bytes(logger_program(extent->logger, MANY_SITES), extent->flags) -
		section_bytes(logger_program(extent->logger, FEW_SITES), extent->flags)) /
	       (MANY_SITE_COUNT - FEW_SITE_COUNT);
}

static struct variant growth(struct extent *extent)
{
	bool installed = logger_program(extent->logger, FEW_SITES);

	return (struct variant){ .sample = installed ? sample_growth : NULL, .context = extent };
}

static void size_rows(const char *name, unsigned flags)
{
	struct variant ours = growth(&(struct extent){ TAGPERF, flags });
	struct variant quill = growth(&(struct extent){ QUILL, flags });
	struct variant spdlog = growth(&(struct extent){ SPDLOG, flags });

	measure(1, &ours, &quill, &spdlog);
	table_row((struct row){ name, "B", &ours, "quill", &quill, TIMES_CHEAPER, 0 });
	table_row((struct row){ name, "B", &ours, "spdlog", &spdlog, TIMES_CHEAPER, 0 });
}

void code_size_rows(void)
{
	size_rows("Code per site", SHF_EXECINSTR);
	size_rows("Code and data per site", SHF_ALLOC);
}

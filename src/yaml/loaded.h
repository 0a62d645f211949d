/* The files that have been loaded. The list takes no lock, so a fork may come at any time. */
#ifndef TGPI_YAML_LOADED_H
#define TGPI_YAML_LOADED_H

struct tgpi_yaml_file {
	struct tgpi_yaml_file *next;
	char path[]; /* absolute */
};

/* Return: a record that is not in the list yet, to be added or freed, or NULL with errno set. */
struct tgpi_yaml_file *tgpi_yaml_file_new(const char *path);

/* Append @file for good, or free it if its path is there already. */
void tgpi_yaml_loaded_add(struct tgpi_yaml_file *file);

/* Return: the file after @file, the first if @file is NULL, or NULL at the end. */
const struct tgpi_yaml_file *tgpi_yaml_loaded_next(const struct tgpi_yaml_file *file);

#endif

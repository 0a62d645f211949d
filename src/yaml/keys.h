/* The keys of a configuration file. Its checks, its schema and its options all follow from them. */
#ifndef TGPI_YAML_KEYS_H
#define TGPI_YAML_KEYS_H

#include <stdbool.h>
#include <stddef.h>

#define TGPI_YAML_VERSION 1
#define TGPI_YAML_MAX_KEYS 32 /* in a section */
#define TGPI_YAML_MAX_ENTRIES 1024

enum tgpi_yaml_type {
	TGPI_YAML_WORD,	   /* a keyword or a number: key=value, in lower case */
	TGPI_YAML_NAME,	   /* a path or a name: key=value as it stands, quoted if need be */
	TGPI_YAML_BOOLEAN, /* key=true or key=false */
	TGPI_YAML_SWITCH,  /* a boolean: the bare key if it is true, otherwise nothing */
	TGPI_YAML_WORDS,   /* a list of words, or one string with commas */
	TGPI_YAML_SECTION, /* keys of its own */
	TGPI_YAML_ENTRIES, /* a list of sections */
};

struct tgpi_yaml_key {
	const char *name;
	enum tgpi_yaml_type type;
	const struct tgpi_yaml_section *section; /* of the last two types */
};

struct tgpi_yaml_section {
	const struct tgpi_yaml_key *keys;
	size_t count;
};

enum {
	TGPI_YAML_KEY_VERSION,
	TGPI_YAML_KEY_DISABLE,
	TGPI_YAML_KEY_ASYNC,
	TGPI_YAML_KEY_OUTPUTS,
	TGPI_YAML_KEY_PERF,
};

enum {
	TGPI_YAML_KEY_TARGET,
	TGPI_YAML_KEY_FILE,
	TGPI_YAML_KEY_CALLBACK,
	TGPI_YAML_KEY_IDENTIFIER,
	TGPI_YAML_KEY_SELECTIONS,
	TGPI_YAML_KEY_DECORATORS,
	TGPI_YAML_FIRST_OUTPUT_OPTION,
};

extern const struct tgpi_yaml_section tgpi_yaml_top, tgpi_yaml_output, tgpi_yaml_perf;

/* Return: the index of the key @name, in any letter case, or the section's count. */
size_t tgpi_yaml_key_find(const struct tgpi_yaml_section *section, const char *name);

/* Return: the name that @typed most likely stands for, or NULL. */
const char *tgpi_yaml_key_guess(const struct tgpi_yaml_section *section, const char *typed);

#endif

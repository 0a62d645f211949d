#include "tools/counterstat/check_config.h"

#include "runtime/option_check.h"
#include "yaml/translate.h"
#include <stdio.h>
#include <stdlib.h>

#define HARMLESS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=_"

/* The translation has refused control characters, so the word is safe for a terminal too. */
static void print_shell_word(const char *word)
{
	if (!word[strspn(word, HARMLESS)]) {
		puts(word);
		return;
	}
	putchar('\'');
	for (; *word; word++)
		if (*word == '\'')
			fputs("'\\''", stdout);
		else
			putchar(*word);
	puts("'");
}

int check_config(const char *path)
{
	struct tgpi_yaml_options options;
	int rc = tgpi_yaml_translate(path, path, tgpi_option_check, &options);

	if (rc < 0)
		fprintf(stderr, "counterstat: %s\n", options.fault.text);
	for (size_t i = 0; rc == 0 && i < options.count; i++)
		print_shell_word(options.texts[i]);
	tgpi_yaml_options_free(&options);
	return rc < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

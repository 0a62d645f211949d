/*
 * usage: engine SCRIPT [TIMES]
 * Start Duktape, compile and run a script, and end it. It knows nothing of tagperf.
 */
#include <duktape.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
	FILE *file = argc > 1 ? fopen(argv[1], "re") : NULL;
	char *script = NULL;
	size_t size = 0;

	if (!file || getdelim(&script, &size, '\0', file) < 0)
		errx(2, "usage: engine SCRIPT [TIMES]");
	fclose(file);
	for (long left = argc > 2 ? strtol(argv[2], NULL, 10) : 1; left > 0; left--) {
		duk_context *context = duk_create_heap_default();

		if (!context || duk_peval_string(context, script) != 0)
			errx(EXIT_FAILURE, "%s failed", argv[1]);
		duk_destroy_heap(context);
	}
	free(script);
	return EXIT_SUCCESS;
}

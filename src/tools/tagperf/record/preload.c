#include "tools/tagperf/record/preload.h"

#include "tools/common/usage.h"
#include "tools/tagperf/record/loader.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CORE_LIBRARY "libtagperf.so.0"
#define HOOKS_LIBRARY "libtagperf-instrument.so.0"

/* Return: @folder's real path if the hooks are there, or NULL. It frees @folder. */
static char *check_folder(char *folder)
{
	char *hooks = text_of("%s/" HOOKS_LIBRARY, folder);
	char *real = access(hooks, R_OK) == 0 ? realpath(folder, NULL) : NULL;

	free(hooks);
	free(folder);
	return real;
}

/* The way from BINDIR to LIBDIR still holds after a whole prefix has been moved. */
static char *find_in_prefix(const char *own_folder)
{
	char *found = NULL, *above = allocated(strdup(own_folder)), *slash;

	for (size_t shared = strlen(BINDIR); !found && shared--;) {
		if (BINDIR[shared] != '/' || !(slash = strrchr(above, '/')))
			continue;
		*slash = '\0';
		if (strncmp(BINDIR, LIBDIR, shared + 1) == 0)
			found = check_folder(text_of("%s%s", above, &LIBDIR[shared]));
	}
	free(above);
	return found;
}

static char *find_folder(void)
{
	char *own = realpath("/proc/self/exe", NULL), *found = NULL;

	if (own) {
		*strrchr(own, '/') = '\0';
		found = check_folder(text_of("%s/" LT_OBJDIR, own));
		found = found ? found : find_in_prefix(own);
	}
	free(own);
	return found ? found : check_folder(text_of("%s", LIBDIR));
}

/* The user's part comes first: a sanitizer's runtime must. It frees @ours. */
static char *append_to_variable(const char *name, char *ours)
{
	const char *theirs = getenv(name);
	char *entry = theirs && *theirs ? text_of("%s=%s:%s", name, theirs, ours)
					: text_of("%s=%s", name, ours);

	free(ours);
	return entry;
}

/* Return: NULL in a build that has none. */
static char *find_audit_module(const char *folder)
{
	static const char *const places[] = { "", "/" PACKAGE };

	for (size_t i = 0; i < TGPI_LENGTH(places); i++) {
		char *path = text_of("%s%s/" LOADER_MODULE, folder, places[i]);

		if (access(path, R_OK) == 0)
			return path;
		free(path);
	}
	return NULL;
}

static char **list_variables(const char *folder, bool with_loader)
{
	char **entries = allocated(calloc(2 + LOADER_VARIABLES + 1, sizeof(*entries)));
	char *module = with_loader ? find_audit_module(folder) : NULL;

	/* By its path, the core is the one beside the hooks wherever the prefix is. */
	entries[0] = append_to_variable(
		"LD_PRELOAD", text_of("%s/" HOOKS_LIBRARY ":%s/" CORE_LIBRARY, folder, folder));
	/* AddressSanitizer stops a program in which any library is preloaded. */
	entries[1] = append_to_variable("ASAN_OPTIONS", text_of("verify_asan_link_order=0"));
	if (module)
		loader_variables(module, entries + 2);
	free(module);
	return entries;
}

char **preload_environment(bool with_loader)
{
	char *folder = find_folder(), **environment = NULL;

	if (!folder)
		complain(NULL, "cannot find " HOOKS_LIBRARY " near this program or in " LIBDIR);
	else if (strpbrk(folder, " :"))
		complain(folder, "LD_PRELOAD cannot name a path with a blank or a colon: "
				 "install tagperf elsewhere");
	else
		environment = list_variables(folder, with_loader);
	free(folder);
	return environment;
}

void preload_free(char **environment)
{
	for (char **entry = environment; *entry; entry++)
		free(*entry);
	free(environment);
}

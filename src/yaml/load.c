/* The public calls. The core may make them from its constructor, so nothing here needs one. */
#include "base/compiler.h"
#include "base/guard.h"
#include "base/text.h"
#include "base/write.h"
#include "yaml/loaded.h"
#include "yaml/translate.h"
#include <stdlib.h>
#include <tagperf/yaml.h>
#include <unistd.h>

/* Where a reason goes. */
struct audience {
	bool prints;
	struct tgp_refusal *refusal;
};

static void tell(struct audience *audience, const struct tgpi_yaml_fault *fault)
{
	struct tgp_refusal *refusal = audience->refusal;

	if (audience->prints)
		tgpi_print(STDERR_FILENO, "%s\n", fault->text);
	if (refusal && TGPI_HAS_MEMBER(refusal, reason)) {
		refusal->index = 0;
		tgpi_text_escape(refusal->reason, sizeof(refusal->reason), fault->text);
	}
	audience->refusal = NULL;
}

static int apply(const struct tgpi_yaml_file *file, const char *name, unsigned int flags,
		 struct audience *audience)
{
	struct tgp_refusal refusal = { .size = sizeof(refusal), .index = SIZE_MAX };
	struct tgpi_yaml_options options;
	int rc = tgpi_yaml_translate(file->path, name, tgp_option_check, &options);

	if (rc == 0) {
		rc = tgp_options_apply((const char *const *)options.texts, options.count,
				       file->path, flags, &refusal);
		if (rc < 0 && refusal.reason[0])
			tgpi_yaml_options_explain(&options, &refusal);
		else if (rc < 0)
			tgpi_yaml_fail(&options.fault, -rc);
	}
	if (rc < 0)
		tell(audience, &options.fault);
	tgpi_yaml_options_free(&options);
	return rc;
}

static int fail(const char *name, int error, struct audience *audience)
{
	struct tgpi_yaml_fault fault = { .file = name };

	tgpi_yaml_fail(&fault, error);
	tell(audience, &fault);
	return -error;
}

static int apply_and_remember(const char *path, struct audience *audience)
{
	if (!path || !*path)
		return fail("A configuration file with no name", EINVAL, audience);

	struct tgpi_yaml_file *file = tgpi_yaml_file_new(path);

	if (!file)
		return fail(path, errno, audience);

	int rc = apply(file, path, 0, audience);

	if (rc == 0)
		tgpi_yaml_loaded_add(file);
	else
		free(file);
	return rc;
}

static int load(const char *path, struct audience audience)
{
	struct tgpi_guard guard;

	tgpi_guard_enter(&guard);

	int rc = apply_and_remember(path, &audience);

	tgpi_guard_leave(&guard);
	return rc;
}

static int reload(struct audience audience)
{
	struct tgpi_guard guard;
	int first_error = 0;

	tgpi_guard_enter(&guard);
	for (const struct tgpi_yaml_file *file = NULL; (file = tgpi_yaml_loaded_next(file));) {
		int rc = apply(file, file->path, TGP_KEEP_PLACE, &audience);

		if (first_error == 0)
			first_error = rc;
	}
	tgpi_guard_leave(&guard);
	return first_error;
}

int tgp_yaml_load(const char *path)
{
	return load(path, (struct audience){ .prints = true });
}

int tgp_yaml_try_load(const char *path, struct tgp_refusal *refusal)
{
	return load(path, (struct audience){ .refusal = refusal });
}

int tgp_yaml_reload(void)
{
	return reload((struct audience){ .prints = true });
}

int tgp_yaml_try_reload(struct tgp_refusal *refusal)
{
	return reload((struct audience){ .refusal = refusal });
}

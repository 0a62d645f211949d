#include "log/outputs/setup.h"

#include "log/outputs/file_output.h"
#include <errno.h>

int tgpi_output_find(const struct tgpi_target *target, struct tgpi_output **out,
		     struct tgpi_buffer *reason)
{
	*out = NULL;
	if (target->kind == TGPI_TARGET_FILE)
		*out = tgpi_file_output_find(target->name);
	else if (target->index < tgpi_output_count())
		*out = tgpi_output_at((size_t)target->index);
	else
		return tgpi_refuse(reason, EINVAL, "Invalid output index '%s'",
				   TGPI_SHOW(target->name));
	return 0;
}

int tgpi_output_open(struct tgpi_output *output, const struct tgpi_target *target,
		     const struct tgpi_settings *settings, struct tgpi_buffer *reason)
{
	int rc = tgpi_file_output_open(output, target->name, settings, reason);

	if (rc < 0)
		return rc;
	rc = tgpi_output_retune(output, settings, reason);
	output->settings.file_count = tgpi_file_output_archives(output);
	return rc;
}

int tgpi_output_retune(struct tgpi_output *output, const struct tgpi_settings *settings,
		       struct tgpi_buffer *reason)
{
	(void)reason;
	output->settings = *settings;
	TGPI_STORE(output->layout.fold_multilines, settings->fold_multilines);
	return 0;
}

/* Looking at the path of a log file, without opening it. */
#ifndef TGPI_LOG_OUTPUTS_FILE_SURVEY_H
#define TGPI_LOG_OUTPUTS_FILE_SURVEY_H

#include "log/outputs/file_name.h"
#include "log/outputs/settings.h"
#include <sys/stat.h>

/* What is at a path now, and what follows from that. */
struct tgpi_file_survey {
	int error; /* why there is nothing, or 0 */
	bool is_stream;
	unsigned int archives;
	struct stat status;
};

/* Return: 0, or -EINVAL if what is there cannot be rotated. */
int tgpi_file_survey(const struct tgpi_path *path, const struct tgpi_settings *settings,
		     struct tgpi_file_survey *out, struct tgpi_buffer *reason);

/* As tgpi_output_probe(). */
int tgpi_file_probe(struct tgpi_span name, const struct tgpi_settings *settings,
		    struct tgpi_buffer *reason);

/* Return: -@error. */
int tgpi_file_refuse_to_open(struct tgpi_span name, int error, struct tgpi_buffer *reason);

#endif

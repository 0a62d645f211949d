/* The limit of any logger: write() of lines that are ready. It serves one producer and one site. */
#include "loggers/logger.h"
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

static int file;
static size_t write_size; /* 0 for a line at a time */

/* Every turn has the same lines, so the one that warms up makes them. */
static char *text;
static size_t text_size, *line_sizes;
static int line_count;

static void make_lines(int count, int producer, const char *space)
{
	char date[32];
	time_t now = time(NULL);

	free(text);
	free(line_sizes);
	line_count = count;
	line_sizes = calloc((size_t)count, sizeof(*line_sizes));

	FILE *stream = open_memstream(&text, &text_size);

	if (!stream || !line_sizes)
		err(EXIT_FAILURE, "lines");
	strftime(date, sizeof(date), "%FT%T", gmtime(&now));
	for (int number = 0; number < count; number++)
		line_sizes[number] = (size_t)fprintf(
			stream, "[%s.000+0000][%d][info][gc,heap] " PRINTF_LINE("000") "\n", date,
			getpid(), LINE_ARGUMENTS(number, producer, space));
	fclose(stream);
}

void logger_open(enum delivery delivery)
{
	if (delivery != WRITE_PER_LINE)
		write_size = delivery == ASYNCHRONOUS ? ASYNC_WRITE_SIZE : WRITE_BUFFER_SIZE;
	file = open(LOG_FILE, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
	if (file < 0)
		err(EXIT_FAILURE, LOG_FILE);
}

void logger_prepare_thread(void)
{
}

void logger_flush(void)
{
}

void log_from_one_site(int first, int end, int producer, const char *space)
{
	if (end - first != line_count)
		make_lines(end - first, producer, space);
	for (size_t done = 0, line = 0, size; done < text_size; done += size) {
		size = write_size ? MIN(write_size, text_size - done) : line_sizes[line++];
		if (write(file, text + done, size) != (ssize_t)size)
			err(EXIT_FAILURE, LOG_FILE);
	}
}

void log_with_real(int first, int end, int producer, const char *space)
{
	(void)first, (void)end, (void)producer, (void)space;
	errx(EXIT_FAILURE, "bare writes have only the usual line");
}

log_lines log_from_sites __attribute__((alias("log_with_real")));

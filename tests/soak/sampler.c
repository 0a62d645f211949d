/* usage: sampler PID. Print "NAME VALUE" for all that must never fall, until the process ends. */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tagperf/reader.h>
#include <unistd.h>

static void print_entry(const struct tgp_entry *entry)
{
	if (entry->kind == TGP_KIND_COUNTER)
		printf("%s %" PRIu64 "\n", entry->name, entry->counter);
	if (entry->kind == TGP_KIND_TIMER) {
		printf("%s %" PRIu64 "\n", entry->name, entry->times.count);
		printf("%s:total %" PRIu64 "\n", entry->name, entry->times.total_ns);
		printf("%s:self %" PRIu64 "\n", entry->name, entry->times.self_ns);
	}
	if (entry->histogram)
		printf("%s:histogram %" PRIu64 "\n", entry->name, entry->histogram->count);
}

int main(int argc, char **argv)
{
	const struct tgp_snapshot *sample;
	struct tgp_reader *reader;

	if (argc != 2)
		errx(2, "name a pid");
	if (tgp_reader_attach((pid_t)strtol(argv[1], NULL, 10), &reader) < 0)
		errx(1, "%s", tgp_reader_error());
	do {
		usleep(2000);
		if (tgp_reader_sample(reader, &sample) < 0 || tgp_reader_name_threads(reader) < 0)
			errx(1, "%s", tgp_reader_error());
		for (size_t i = 0; i < sample->entry_count; i++)
			print_entry(sample->entries[i]);
		for (size_t i = 0; i < sample->loss_count; i++)
			printf("%s %" PRIu64 "\n", sample->losses[i]->name,
			       sample->losses[i]->count);
	} while (sample->state == TGP_STATE_RUNNING);
	tgp_reader_close(reader);
	return 0;
}

/* Links both libraries, and reads itself as it would read another process. */
#include <stdio.h>
#include <tagperf.h>
#include <tagperf/reader.h>
#include <unistd.h>

int main(void)
{
	const struct tgp_snapshot *snapshot;
	struct tgp_reader *reader;

	PERF_COUNTER_ADD("seen", 42);
	if (tgp_reader_attach(getpid(), &reader) || tgp_reader_sample(reader, &snapshot))
		return 1;
	printf("seen %d\n", (int)tgp_reader_find(reader, "seen")->counter);
	tgp_reader_close(reader);
	return 0;
}

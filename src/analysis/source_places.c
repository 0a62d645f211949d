#include "analysis/source_places.h"

#include "base/text.h"
#include <errno.h>

/* Bytes between landmarks, from which a search reads on. */
#define STRIDE 128

static struct tgpi_source_place start_of(const struct tgpi_function_source *source)
{
	return (struct tgpi_source_place){
		.source = source,
		.line = source->line ?: 1,
		.column = source->line ? source->column : 1,
	};
}

/* Return: the place one character on. A byte that is not UTF-8 is a character. */
static struct tgpi_source_place after(struct tgpi_source_place place)
{
	const char *text = place.source->text + place.offset;
	size_t left = place.source->length - place.offset;
	size_t length = tgpi_utf8_character(text, left) ?: 1;
	size_t units = place.source->unit == TGPI_POSITION_BYTES ? length : length == 4 ? 2 : 1;

	place.offset += length;
	place.relative_position += units;
	if (*text == '\n' || (*text == '\r' && (left == 1 || text[1] != '\n'))) {
		place.line_offset = place.offset;
		place.line++;
		place.column = 1;
	} else if (place.column) {
		place.column += units;
	}
	return place;
}

static size_t landmark_count(const struct tgpi_function_source *source)
{
	return source->length / STRIDE + 1;
}

static struct tgpi_source_place *survey(struct tgpi_pool *pool,
					const struct tgpi_function_source *source)
{
	size_t count = landmark_count(source);
	struct tgpi_source_place *landmarks = tgpi_pool_alloc(pool, count, sizeof(*landmarks));
	struct tgpi_source_place place = start_of(source);

	for (size_t i = 0; landmarks && i < count; i++) {
		while (place.offset < i * STRIDE)
			place = after(place);
		landmarks[i] = place;
	}
	return landmarks;
}

/* Return: the last landmark that is not past @relative, or NULL for want of memory. */
static const struct tgpi_source_place *landmark_before(struct tgpi_source_finder *finder,
						       uint32_t index, uint64_t relative)
{
	const struct tgpi_function_source *source = &finder->events->sources[index];

	if (!finder->landmarks)
		finder->landmarks = tgpi_pool_alloc(&finder->pool, finder->events->source_count,
						    sizeof(void *));
	if (!finder->landmarks)
		return NULL;
	if (!finder->landmarks[index])
		finder->landmarks[index] = survey(&finder->pool, source);

	const struct tgpi_source_place *first = finder->landmarks[index];

	for (size_t count = landmark_count(source); first && count > 1; count -= count / 2)
		if (first[count / 2].relative_position <= relative)
			first += count / 2;
	return first;
}

int tgpi_source_find(struct tgpi_source_finder *finder, uint32_t source, int64_t position,
		     struct tgpi_source_place *out)
{
	if (source == TGPI_NO_INDEX || position == TGPI_NO_POSITION)
		return -ENOENT;
	if (position < finder->events->sources[source].start)
		return -ERANGE;

	uint64_t relative = (uint64_t)(position - finder->events->sources[source].start);
	const struct tgpi_source_place *landmark = landmark_before(finder, source, relative);

	if (!landmark)
		return -ENOMEM;

	struct tgpi_source_place place = *landmark;

	while (place.offset < place.source->length) {
		struct tgpi_source_place next = after(place);

		if (next.relative_position > relative)
			break;
		place = next;
	}
	/* A function without text makes its calls at its start. */
	if (place.offset == place.source->length && relative)
		return -ERANGE;
	*out = place;
	out->relative_position = relative;
	return 0;
}

void tgpi_source_finder_free(struct tgpi_source_finder *finder)
{
	tgpi_pool_free(&finder->pool);
	finder->landmarks = NULL;
}

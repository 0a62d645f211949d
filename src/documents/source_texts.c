#include "documents/source_texts.h"

#include "base/json.h"
#include "base/text.h"
#include "documents/json.h"
#include <errno.h>

#define MAX_SIZE ((size_t)8 << 20)
#define OMITTED UINT64_MAX

struct kept_source {
	const struct tgpi_function_source *source;
	uint32_t *units_before; /* each character, by its first byte; NULL until it is needed */
};

/* Return: the index of @source plus 1, OMITTED, or 0 for want of memory. */
static uint64_t number_of(struct tgpi_source_texts *texts,
			  const struct tgpi_function_source *source)
{
	uint64_t number = tgpi_map_get(&texts->numbers, (uintptr_t)source, 0);
	struct kept_source kept = { source, NULL };

	if (number)
		return number;
	if (source->length > MAX_SIZE - texts->size) {
		texts->omitted_count++;
		number = OMITTED;
	} else if (tgpi_array_add(&texts->kept, &kept, sizeof(kept))) {
		texts->size += source->length;
		number = texts->kept.count;
	}
	return number && tgpi_map_put(&texts->numbers, (uintptr_t)source, 0, number) ? number : 0;
}

int tgpi_print_source_index(FILE *out, struct tgpi_source_texts *texts,
			    const struct tgpi_compiler_events *events, uint32_t source)
{
	uint64_t number =
		source == TGPI_NO_INDEX ? OMITTED : number_of(texts, &events->sources[source]);

	tgpi_print_optional(out, "source", number != OMITTED, number - 1);
	return number ? 0 : -ENOMEM;
}

/* A byte that is not UTF-8 is printed as one character. */
static uint32_t *count_units(const struct tgpi_function_source *source)
{
	uint32_t *units = calloc(source->length + 1, sizeof(*units));

	for (size_t i = 0, length; units && i < source->length; i += length) {
		length = tgpi_utf8_character(source->text + i, source->length - i) ?: 1;
		units[i + length] = units[i] + (length == 4 ? 2 : 1);
	}
	return units;
}

int tgpi_print_source_offset(FILE *out, struct tgpi_source_texts *texts,
			     const struct tgpi_source_place *place)
{
	uint64_t number = place->source ? number_of(texts, place->source) : OMITTED;

	if (!number)
		return -ENOMEM;
	if (number == OMITTED) {
		tgpi_print_optional(out, "offset", false, 0);
		return 0;
	}

	struct kept_source *kept = (struct kept_source *)texts->kept.items + number - 1;

	if (!kept->units_before && !(kept->units_before = count_units(kept->source)))
		return -ENOMEM;
	tgpi_print_number(out, "offset", kept->units_before[place->offset]);
	return 0;
}

static int print_source(FILE *out, size_t index, const struct tgpi_function_source *source)
{
	TGPI_BUFFER(text, 4096);

	tgpi_json_add_string(&text, (struct tgpi_span){ source->text, source->length });
	tgpi_print_item(out, index, "script", source->script);
	tgpi_print_optional(out, "line", source->line, source->line);
	fputs(", \"text\": ", out);
	(void)fwrite(text.bytes, 1, text.length, out);
	fputc('}', out);
	return text.failed ? -ENOMEM : 0;
}

int tgpi_print_source_texts(FILE *out, const struct tgpi_source_texts *texts)
{
	const struct kept_source *kept = texts->kept.items;
	int rc = 0;

	fputs(", \"sources\": [", out);
	for (size_t i = 0; rc == 0 && i < texts->kept.count; i++)
		rc = print_source(out, i, kept[i].source);
	fputs("\n]", out);
	return rc;
}

void tgpi_source_texts_free(struct tgpi_source_texts *texts)
{
	struct kept_source *kept = texts->kept.items;

	for (size_t i = 0; i < texts->kept.count; i++)
		free(kept[i].units_before);
	free(kept);
	tgpi_map_free(&texts->numbers);
}

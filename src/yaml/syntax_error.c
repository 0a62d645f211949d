#include "yaml/syntax_error.h"

#include <errno.h>
#include <string.h>

static size_t count_lines(struct tgpi_yaml_text text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.length; i++)
		count += i + 1 == text.length || text.bytes[i] == '\n' ||
			 (text.bytes[i] == '\r' && text.bytes[i + 1] != '\n');
	return count;
}

int tgpi_yaml_syntax_error(const yaml_parser_t *parser, struct tgpi_yaml_text text,
			   struct tgpi_yaml_fault *fault)
{
	struct tgpi_yaml_culprit culprit = { .line = parser->problem_mark.line + 1 };
	size_t context_line = parser->context_mark.line + 1, last_line = count_lines(text);

	if (parser->error == YAML_MEMORY_ERROR)
		return tgpi_yaml_fail(fault, ENOMEM);
	/* Decoding runs ahead of the lines. */
	if (parser->error == YAML_READER_ERROR)
		return tgpi_yaml_refuse(fault, (struct tgpi_yaml_culprit){ 0 },
					"%s at byte %zu; the file must be text in UTF-8",
					parser->problem, parser->problem_offset + 1);
	/* What was left open is noticed only later, but is mended where it starts. */
	if (parser->context && (culprit.line > last_line || strstr(parser->context, "simple key")))
		culprit.line = context_line;
	if (culprit.line > last_line)
		culprit.line = 0;
	if (!parser->context)
		return tgpi_yaml_refuse(fault, culprit, "not valid YAML: %s", parser->problem);
	if (strstr(parser->context, "an alias"))
		return tgpi_yaml_refuse(fault, culprit, TGPI_YAML_NO_ALIASES);
	if (strstr(parser->context, "next token"))
		return tgpi_yaml_refuse(fault, culprit,
					"not valid YAML: %s; indent with blanks and not with tabs, "
					"and quote a value that starts with '%%', '@' or '`'",
					parser->problem);
	if (context_line == culprit.line || context_line > last_line)
		return tgpi_yaml_refuse(fault, culprit, "not valid YAML: %s %s", parser->problem,
					parser->context);
	return tgpi_yaml_refuse(fault, culprit, "not valid YAML: %s %s that starts on line %zu",
				parser->problem, parser->context, context_line);
}

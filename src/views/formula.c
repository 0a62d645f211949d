#include "views/formula.h"

#include "base/name.h"
#include "query/measure.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_LENGTH 1024
#define MAX_DEPTH 32

enum operation {
	NUMBER,
	MEASURE,
	UPTIME,
	DEFAULT,
	ADD = '+',
	SUBTRACT = '-',
	MULTIPLY = '*',
	DIVIDE = '/',
};

struct tgpi_formula {
	enum operation operation;
	const struct tgpi_formula *left;
	const struct tgpi_formula *right;
	double number;
	const char *name;
	enum tgpi_key key;
	bool is_rate;
};

/* After a fault, the parse functions may return NULL, and the rest of the text is not read. */
struct parser {
	const char *text;
	const char *next;
	struct tgpi_pool *pool;
	struct tgpi_formula_fault *fault;
	int depth;
};

static void *refuse(struct parser *parser, const char *place, const char *reason)
{
	if (!parser->fault->reason)
		*parser->fault =
			(struct tgpi_formula_fault){ reason, (size_t)(place - parser->text) + 1 };
	parser->next = parser->text + strlen(parser->text);
	return NULL;
}

static struct tgpi_formula *make(struct parser *parser, struct tgpi_formula node)
{
	struct tgpi_formula *copy = tgpi_pool_alloc(parser->pool, 1, sizeof(*copy));

	if (!copy)
		return refuse(parser, parser->next, "out of memory");
	*copy = node;
	return copy;
}

static struct tgpi_formula *combine(struct parser *parser, enum operation operation,
				    const struct tgpi_formula *left,
				    const struct tgpi_formula *right)
{
	return make(parser,
		    (struct tgpi_formula){ .operation = operation, .left = left, .right = right });
}

static char peek(struct parser *parser)
{
	parser->next += strspn(parser->next, " \t\r\n");
	return *parser->next;
}

static bool take(struct parser *parser, char symbol)
{
	bool is_next = peek(parser) == symbol;

	parser->next += is_next;
	return is_next;
}

static void expect(struct parser *parser, char symbol)
{
	if (!take(parser, symbol))
		refuse(parser, parser->next, symbol == ')' ? "expected ')'" : "expected ','");
}

static const char *take_word(struct parser *parser)
{
	const char *start = parser->next;

	while (tgpi_name_character(*parser->next) || *parser->next == '.')
		parser->next++;
	if (parser->next == start)
		return refuse(parser, start, "expected a number, a name or '('");

	const char *word = tgpi_pool_copy(parser->pool, start, (size_t)(parser->next - start));

	return word ? word : refuse(parser, start, "out of memory");
}

static struct tgpi_formula *parse_name(struct parser *parser, enum tgpi_key key)
{
	peek(parser);

	const char *start = parser->next, *name = take_word(parser);

	if (name && tgpi_name_fault(name))
		return refuse(parser, start, "this is not the name of a counter");
	return make(parser,
		    (struct tgpi_formula){ .operation = MEASURE, .name = name, .key = key });
}

/* Return: NULL, having taken nothing, unless a number is next. Names may start with digits too. */
static struct tgpi_formula *parse_number(struct parser *parser)
{
	const char *start = parser->next;
	char *end;
	double number = strtod(start, &end);

	if (end == start || (size_t)(end - start) > strspn(start, "0123456789.eE+-") ||
	    tgpi_name_character(*end) || *end == '.')
		return NULL;
	if (!isfinite(number))
		return refuse(parser, start, "the number is too large");
	parser->next = end;
	return make(parser, (struct tgpi_formula){ .operation = NUMBER, .number = number });
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH and MAX_LENGTH bound it
static struct tgpi_formula *parse_sum(struct parser *parser);

static struct tgpi_formula *parse_rate(struct parser *parser)
{
	const char *start = parser->next;
	struct tgpi_formula *measure = parse_sum(parser);

	if (!measure || measure->operation != MEASURE || measure->is_rate ||
	    measure->key > TGPI_KEY_AVERAGE)
		return refuse(
			parser, start,
			"rate() takes one name, or its count(), total(), self() or average()");
	measure->is_rate = true;
	return measure;
}

static struct tgpi_formula *parse_arguments(struct parser *parser, const char *function,
					    const char *start)
{
	enum tgpi_key key;

	if (strcasecmp(function, "rate") == 0)
		return parse_rate(parser);
	if (tgpi_key_parse(function, &key) && key != TGPI_KEY_NAME)
		return parse_name(parser, key);
	if (strcasecmp(function, "default") != 0)
		return refuse(
			parser, start,
			"unknown function; there are value, count, total, self, average, max, "
			"p50, p90, p99, rate and default");

	const struct tgpi_formula *wanted = parse_sum(parser);

	expect(parser, ',');
	return combine(parser, DEFAULT, wanted, parse_sum(parser));
}

static struct tgpi_formula *parse_word(struct parser *parser)
{
	const char *start = parser->next, *word = take_word(parser);

	if (!word)
		return NULL;
	if (take(parser, '(')) {
		struct tgpi_formula *call = parse_arguments(parser, word, start);

		expect(parser, ')');
		return call;
	}
	if (strcasecmp(word, "uptime") == 0)
		return make(parser, (struct tgpi_formula){ .operation = UPTIME });
	parser->next = start;
	return parse_name(parser, TGPI_KEY_VALUE);
}

static struct tgpi_formula *parse_factor(struct parser *parser)
{
	static const struct tgpi_formula zero = { .operation = NUMBER };
	struct tgpi_formula *factor;

	if (parser->depth > MAX_DEPTH)
		return refuse(parser, parser->next, "it is nested more than 32 deep");
	parser->depth++;
	if (take(parser, '-')) {
		factor = combine(parser, SUBTRACT, &zero, parse_factor(parser));
	} else if (take(parser, '(')) {
		factor = parse_sum(parser);
		expect(parser, ')');
	} else {
		factor = parse_number(parser);
		if (!factor)
			factor = parse_word(parser);
	}
	parser->depth--;
	return factor;
}

static struct tgpi_formula *parse_chain(struct parser *parser, const char *operators,
					struct tgpi_formula *(*parse_operand)(struct parser *))
{
	struct tgpi_formula *chain = parse_operand(parser);

	while (peek(parser) && strchr(operators, *parser->next)) {
		enum operation operation = (enum operation)(*parser->next++);

		chain = combine(parser, operation, chain, parse_operand(parser));
	}
	return chain;
}

static struct tgpi_formula *parse_product(struct parser *parser)
{
	return parse_chain(parser, "*/", parse_factor);
}

static struct tgpi_formula *parse_sum(struct parser *parser)
{
	return parse_chain(parser, "+-", parse_product);
}

const struct tgpi_formula *tgpi_formula_parse(const char *text, struct tgpi_pool *pool,
					      struct tgpi_formula_fault *fault)
{
	struct parser parser = { .text = text, .next = text, .pool = pool, .fault = fault };

	*fault = (struct tgpi_formula_fault){ 0 };
	if (strlen(text) > MAX_LENGTH)
		return refuse(&parser, text + MAX_LENGTH, "a formula has at most 1024 bytes");

	const struct tgpi_formula *formula = parse_sum(&parser);

	if (peek(&parser))
		refuse(&parser, parser.next, "expected +, -, *, / or the end");
	return fault->reason ? NULL : formula;
}

static struct tgpi_value measure(const struct tgpi_formula *formula,
				 const struct tgpi_sample *sample, bool rate)
{
	const struct tgp_entry *entry = tgpi_snapshot_find(sample->now, formula->name);

	if (!entry || (formula->is_rate && !tgpi_measure_accumulates(entry, TGPI_KEY_VALUE)))
		return (struct tgpi_value){ NAN, NULL };
	if (entry->kind == TGP_KIND_STRING && formula->key == TGPI_KEY_VALUE)
		return (struct tgpi_value){ NAN, entry->string };
	return (struct tgpi_value){
		tgpi_measure(sample, entry, formula->key, rate || formula->is_rate), NULL
	};
}

/* In double, as jstat computes, so that the last digit agrees. */
static double calculate(enum operation operation, double left, double right)
{
	switch (operation) {
	case ADD:
		return left + right;
	case SUBTRACT:
		return left - right;
	case MULTIPLY:
		return left * right;
	default:
		return right != 0 ? left / right : NAN;
	}
}

struct tgpi_value tgpi_formula_evaluate(const struct tgpi_formula *formula,
					const struct tgpi_sample *sample, bool rate)
{
	if (formula->operation == NUMBER)
		return (struct tgpi_value){ formula->number, NULL };
	if (formula->operation == UPTIME)
		return (struct tgpi_value){ (double)sample->now->uptime_ns / 1e9, NULL };
	if (formula->operation == MEASURE)
		return measure(formula, sample, rate);

	struct tgpi_value left = tgpi_formula_evaluate(formula->left, sample, rate);
	struct tgpi_value right = tgpi_formula_evaluate(formula->right, sample, rate);

	if (formula->operation == DEFAULT)
		return left.text || isfinite(left.number) ? left : right;

	double result = calculate(formula->operation, (double)left.number, (double)right.number);

	return (struct tgpi_value){ isfinite(result) ? result : NAN, NULL };
}
// NOLINTEND(misc-no-recursion)

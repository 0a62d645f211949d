/* Any text is a formula that can be evaluated, or is refused at a position inside it. */
#include "fuzz.h"
#include "views/formula.h"
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const struct tgp_entry timer = { .name = "a", .kind = TGP_KIND_TIMER };
	static const struct tgp_entry *const entries[] = { &timer };
	static const struct tgp_snapshot snapshot = { .entry_count = 1, .entries = entries };
	struct tgpi_pool pool = { 0 };
	struct tgpi_formula_fault fault;
	char *text = strndup((const char *)data, size);
	const struct tgpi_formula *formula = tgpi_formula_parse(text, &pool, &fault);

	if (formula)
		tgpi_formula_evaluate(formula, &(struct tgpi_sample){ .now = &snapshot }, size & 1);
	else
		require(fault.reason && fault.position && fault.position <= strlen(text) + 1);
	tgpi_pool_free(&pool);
	free(text);
	return 0;
}

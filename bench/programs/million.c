/* A call tree of 10 x 10 x 10,000 nodes. No function is on a path twice, so none is folded. */
#include <stddef.h>

/* clang-format off */
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define HUNDRED(X, n) TEN(X, n##0) TEN(X, n##1) TEN(X, n##2) TEN(X, n##3) TEN(X, n##4) \
	TEN(X, n##5) TEN(X, n##6) TEN(X, n##7) TEN(X, n##8) TEN(X, n##9)
#define THOUSAND(X, n) HUNDRED(X, n##0) HUNDRED(X, n##1) HUNDRED(X, n##2) HUNDRED(X, n##3) \
	HUNDRED(X, n##4) HUNDRED(X, n##5) HUNDRED(X, n##6) HUNDRED(X, n##7) HUNDRED(X, n##8) \
	HUNDRED(X, n##9)
#define TEN_THOUSAND(X, n) THOUSAND(X, n##0) THOUSAND(X, n##1) THOUSAND(X, n##2) \
	THOUSAND(X, n##3) THOUSAND(X, n##4) THOUSAND(X, n##5) THOUSAND(X, n##6) THOUSAND(X, n##7) \
	THOUSAND(X, n##8) THOUSAND(X, n##9)

#define CALL_ALL(callees) \
	for (size_t i = 0; i < sizeof(callees) / sizeof(*(callees)); i++) (callees)[i]();
#define LISTED(name) name,
#define LEAF(name) static void name(void) {}
#define BRANCH(name) static void name(void) { CALL_ALL(leaves) }
#define TRUNK(name) static void name(void) { CALL_ALL(branches) }

TEN_THOUSAND(LEAF, leaf_)
static void (*const leaves[])(void) = { TEN_THOUSAND(LISTED, leaf_) };
TEN(BRANCH, branch_)
static void (*const branches[])(void) = { TEN(LISTED, branch_) };
TEN(TRUNK, trunk_)
static void (*const trunks[])(void) = { TEN(LISTED, trunk_) };
/* clang-format on */

int main(void)
{
	CALL_ALL(trunks)
	return 0;
}

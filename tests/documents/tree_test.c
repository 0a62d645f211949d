/* The documents tree, subtree and search. */
#include "documents/tree.h"
#include "printed.h"
#include <errno.h>

static struct tgpi_row_tree tree;

/* main 166: parse 100 (lex 70, alloc 10), the scope Run 60 (alloc 25, Lexicon 5), alloc 5 */
static void make_sample(void)
{
	sample_process(10, 16);

	uint32_t alloc = sample_site("alloc");
	uint32_t top = sample_node(ROOT, sample_site("main"), 1, 1);
	uint32_t parse = sample_node(top, sample_site("parse"), 2, 20);
	uint32_t scope = sample_node(top, sample_site("Run"), 3, 30);

	sample_node(parse, sample_site("lex"), 7, 70);
	sample_node(parse, alloc, 5, 10);
	sample_node(scope, alloc, 4, 25);
	sample_node(scope, sample_site("Lexicon"), 1, 5);
	sample_node(top, alloc, 2, 5);
	sample_sum();
}

static void choose(bool is_bottom_up, enum tgpi_roots roots)
{
	tgpi_row_tree_free(&tree);
	tree = (struct tgpi_row_tree){ .analysis = analysed(
					       (struct tgpi_analysis_options){ .roots = roots }),
				       .is_bottom_up = is_bottom_up };
}

static void clear(void)
{
	tgpi_row_tree_free(&tree);
	printed_clear();
}

static json_t *rows(const json_t *document)
{
	return json_object_get(document, "rows");
}

static json_t *part(uint32_t parent, struct tgpi_row_range range)
{
	return printed(tgpi_print_level(out, &tree, parent, range));
}

static json_t *level(uint32_t parent, enum tgpi_row_key key)
{
	return rows(part(parent, (struct tgpi_row_range){ key, .limit = UINT32_MAX }));
}

static uint32_t id_at(const json_t *list, size_t index)
{
	return (uint32_t)json_integer_value(json_object_get(json_array_get(list, index), "id"));
}

static json_t *subtree(uint32_t parent, uint64_t min_ns, uint32_t limit)
{
	return printed(tgpi_print_subtree(out, &tree, parent, min_ns, limit));
}

static json_t *search(const char *text, uint32_t limit)
{
	return printed(tgpi_print_search(out, &tree, text, limit));
}

START_TEST(a_level_has_the_figures_of_its_rows)
{
	choose(false, TGPI_ROOTS_NONE);
	assert_members(level(ROOT, TGPI_BY_NATURE), "title parent total_ns marks recursive_calls",
		       "main -1 166 [] 0");
	assert_members(level(0, TGPI_BY_NATURE),
		       "title kind parent calls total_ns self_ns average_ns max_ns has_children",
		       "parse function 0 2 100 20 50 50 true, Run scope 0 3 60 30 20 20 true, "
		       "alloc function 0 2 5 5 2 2 false");
}
END_TEST

START_TEST(a_level_is_sorted_before_it_is_cut)
{
	choose(false, TGPI_ROOTS_NONE);
	assert_members(level(0, TGPI_BY_TITLE), "title", "Run, alloc, parse");
	assert_members(level(0, TGPI_BY_CALLS), "title", "Run, parse, alloc");
	assert_members(level(0, TGPI_BY_SELF), "self_ns", "30, 20, 5");

	json_t *cut = part(0, (struct tgpi_row_range){ TGPI_BY_CALLS, true, 1, 5 });

	assert_members(cut, "count total_ns", "3 166");
	assert_members(rows(cut), "title", "parse, Run");
	assert_members(rows(part(0, (struct tgpi_row_range){ TGPI_BY_NATURE, false, 1, 1 })),
		       "title", "Run");
	assert_members(
		part(0, (struct tgpi_row_range){ TGPI_BY_MAX, true, UINT32_MAX, UINT32_MAX }),
		"count rows", "3 []");
}
END_TEST

START_TEST(bottom_up_shares_a_self_time_among_its_callers)
{
	choose(true, TGPI_ROOTS_NONE);

	json_t *tops = level(ROOT, TGPI_BY_NATURE);

	assert_members(tops, "title total_ns",
		       "lex 70, alloc 40, Run 30, parse 20, Lexicon 5, main 1");
	assert_members(
		level(id_at(tops, 1), TGPI_BY_NATURE),
		"title calls total_ns self_ns max_ns has_children",
		"Run 4 25 null null true, parse 5 10 null null true, main 2 5 null null false");
}
END_TEST

START_TEST(an_unknown_row_is_refused)
{
	struct tgpi_row_range range = { .limit = 1 };

	choose(_i, TGPI_ROOTS_NONE);
	ck_assert_int_eq(tgpi_print_level(stdout, &tree, 1000, range), -ENOENT);
	ck_assert_int_eq(tgpi_print_subtree(stdout, &tree, 1000, 0, 1), -ENOENT);
}
END_TEST

START_TEST(a_subtree_keeps_the_largest_rows_and_says_if_it_is_cut)
{
	choose(false, TGPI_ROOTS_NONE);
	assert_members(rows(subtree(0, 25, 100)), "title total_ns",
		       "parse 100, Run 60, lex 70, alloc 25");
	assert_members(subtree(0, 25, 4), "count", "4");
	assert_members(rows(subtree(0, 25, 2)), "title", "parse, lex");
	assert_members(subtree(0, 25, 2), "count", "3");
	choose(true, TGPI_ROOTS_NONE);
	assert_members(rows(subtree(ROOT, 40, 100)), "title total_ns",
		       "lex 70, alloc 40, parse 70, main 70");
}
END_TEST

START_TEST(a_search_gives_the_largest_matches_with_their_ancestors)
{
	choose(false, TGPI_ROOTS_NONE);
	assert_members(rows(search("LEX", 9)), "title", "main, parse, Run, lex, Lexicon");
	assert_members(rows(search("alloc", 1)), "title total_ns", "main 166, Run 60, alloc 25");
	assert_members(search("alloc", 1), "count", "3");
	assert_members(search("allocs", 1), "count rows", "0 []");
}
END_TEST

START_TEST(a_search_bottom_up_leaves_the_callers_out)
{
	choose(true, TGPI_ROOTS_NONE);
	assert_members(rows(search("parse", 9)), "title total_ns", "parse 20");
	choose(true, TGPI_ROOTS_SCOPE);
	assert_members(rows(search("alloc", 9)), "title total_ns",
		       "(no scope) 106, Run 55, alloc 15, alloc 25");
}
END_TEST

START_TEST(an_empty_tree_has_no_rows)
{
	sample_clear();
	sample_process(10, 1);
	choose(_i, TGPI_ROOTS_THREAD);
	assert_members(level(ROOT, TGPI_BY_TITLE), "title", "");
	assert_members(subtree(ROOT, 0, 9), "total_ns count rows", "0 0 []");
	assert_members(search("", 9), "total_ns count rows", "0 0 []");
}
END_TEST

/* Long text is escaped in pieces, whose ends must not fall inside a character. */
START_TEST(a_long_title_stays_as_it_is)
{
	char *title = format_text("%.*s", _i, "abc");

	for (int i = 0; i < 200; i++)
		title = format_text("%s%s", title, i < 100 ? "\U0001F600" : "\x01\x02\"\\");
	sample_clear();
	sample_process(10, 1);
	sample_node(ROOT, sample_site(title), 1, 1);
	sample_sum();
	choose(false, TGPI_ROOTS_NONE);
	assert_members(level(ROOT, TGPI_BY_NATURE), "title", title);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, make_sample, clear);
	tcase_add_test(tests, a_level_has_the_figures_of_its_rows);
	tcase_add_test(tests, a_level_is_sorted_before_it_is_cut);
	tcase_add_test(tests, bottom_up_shares_a_self_time_among_its_callers);
	tcase_add_loop_test(tests, an_unknown_row_is_refused, 0, 2);
	tcase_add_test(tests, a_subtree_keeps_the_largest_rows_and_says_if_it_is_cut);
	tcase_add_test(tests, a_search_gives_the_largest_matches_with_their_ancestors);
	tcase_add_test(tests, a_search_bottom_up_leaves_the_callers_out);
	tcase_add_loop_test(tests, an_empty_tree_has_no_rows, 0, 2);
	tcase_add_loop_test(tests, a_long_title_stays_as_it_is, 0, 4);
}

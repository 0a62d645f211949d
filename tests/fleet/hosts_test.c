/* A test's server listens on loopback only, so the rule for other addresses is called directly. */
#include "../support/own_counters.h"
#include "tools/tagperf/serve/hosts.h"

static const struct {
	const char *host;
	size_t name_count;
	bool may_browse;
	bool may_scrape;
} cases[] = {
	{ "192.0.2.1:9747", 0, true, true },  { "[2001:db8::1]", 1, true, true },
	{ "localhost:80", 1, true, true },    { "shop.invalid", 0, false, true },
	{ "SHOP.invalid:80", 1, true, true }, { "shop.invalid.other.invalid", 1, false, false },
	{ "shop", 1, false, false },	      { "192.0.2.1.other.invalid", 0, false, true },
};

START_TEST(viewer_elsewhere_answers_only_to_addresses_and_allowed_names)
{
	struct hosts hosts = { false, cases[_i].name_count, (const char *[]){ "shop.invalid" } };

	ck_assert_int_eq(hosts_allow(&hosts, cases[_i].host, false), cases[_i].may_browse);
	ck_assert_int_eq(hosts_allow(&hosts, cases[_i].host, true), cases[_i].may_scrape);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, viewer_elsewhere_answers_only_to_addresses_and_allowed_names, 0,
			    LENGTH(cases));
}

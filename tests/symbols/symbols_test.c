/* Names for the sites of real programs, which print their own addresses. */
#include "shell.h"
#include "symbols/symbols.h"
#include <arpa/inet.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_SITES 64

#define NESTED \
	"main nested.c:19\n" \
	"f nested.c:14\n" \
	"middle nested.c:9 < f nested.c:16\n" \
	"inner nested.c:4 < middle nested.c:11 < f nested.c:16\n"
#define NESTED_WITHOUT_DWARF "main :0\nf :0\nmiddle :0 < f :0\ninner :0 < f :0\n"

static struct tgpi_module module;
static struct tgpi_site sites[MAX_SITES], named[MAX_SITES];
static size_t site_count;
static const char *warnings = "";

static void compile(const char *compiler, const char *source)
{
	shell(format_text("gcc -D_GNU_SOURCE -fPIC -c '%s'; %s -finstrument-functions -o program "
			  "'%s/%s' print_sites.o",
			  source_path("tests/symbols/programs/print_sites.c"), compiler,
			  source_path("tests/symbols/programs"), source));
}

static void take_sites(const char *command)
{
	char *rest = shell(command);

	module.path = format_text("%s/program", shell("printf %s \"$PWD\""));
	module.build_id = shell("readelf -n program | sed -n 's/.*Build ID: //p' | tr -d '\\n'");
	for (site_count = 0; *rest; rest++) {
		struct tgpi_site *site = &sites[site_count++];

		ck_assert_uint_lt(site_count, MAX_SITES);
		*site = (struct tgpi_site){ TGPI_SITE_FUNCTION, .name = "", .label = "",
					    .file = "" };
		site->function_address = strtoull(rest, &rest, 16);
		site->hook_address = strtoull(rest, &rest, 16);
	}
	ck_assert_uint_gt(site_count, 0);
}

static void trace(const char *compiler, const char *source)
{
	compile(compiler, source);
	take_sites("./program");
}

static void note_warning(void *context, const char *text)
{
	(void)context;
	warnings = format_text("%s%s\n", warnings, text);
}

static const char *show(const char *function, const char *file, uint32_t line)
{
	ck_assert_msg(!*file || access(file, R_OK) == 0, "there is no %s", file);
	return format_text("%s %s:%u", function, basename(file), line);
}

/* Return: a line for each site. */
static const char *describe_with(struct tgpi_symbols *symbols)
{
	struct tgpi_trace trace = { 1, &module, site_count, .sites = named };
	struct tgpi_snapshot snapshot = { .trace = &trace };
	const char *text = "";

	memcpy(named, sites, sizeof(named));
	ck_assert_int_eq(tgpi_symbols_name_sites(symbols, &snapshot), 0);
	for (const struct tgpi_site *site = named; site < named + site_count; site++) {
		const struct tgpi_position *at = site->inlined_at;

		ck_assert_int_eq(site->kind,
				 site->inlined_count ? TGPI_SITE_INLINED : TGPI_SITE_FUNCTION);
		text = format_text("%s%s%s", text, show(site->name, site->file, site->line),
				   *site->label ? format_text(" [%s]", site->label) : "");
		for (size_t i = 0; i < site->inlined_count; i++)
			text = format_text("%s < %s", text,
					   show(at[i].function, at[i].file, at[i].line));
		text = format_text("%s\n", text);
	}
	tgpi_pool_free(&snapshot.pool);
	return text;
}

static const char *describe(void)
{
	struct tgpi_symbols *symbols = tgpi_symbols_new("debug", note_warning, NULL);
	const char *text = describe_with(symbols);

	tgpi_symbols_free(symbols);
	return text;
}

static void assert_offsets(const char *reason)
{
	const char *text = describe();

	for (size_t i = 0; i < site_count; i++)
		assert_contains(
			text, format_text("program+0x%" PRIx64 " :0\n", sites[i].function_address));
	assert_contains(warnings, module.path);
	assert_contains(warnings, reason);
}

#define GCC_BUILDS 9
static const char *const builds[] = {
	"gcc -g -O0",
	"gcc -g -O2 -fPIE -pie",
	"gcc -g -O2 -fno-PIE -no-pie",
	"gcc -gdwarf-4 -O2",
	"gcc -g -O2 -gz",
	"gcc -g -O2 -gsplit-dwarf",
	"gcc -g -O2 -flto",
	"gcc -g -O2 -Wl,--build-id=none",
	"gcc -g -O2 -ffunction-sections -Wl,--gc-sections",
	"clang -gdwarf-5 -O0",
	"clang -gdwarf-5 -O2",
	"clang -gdwarf-4 -O2 -fno-PIE -no-pie",
	"clang -gdwarf-5 -O2 -ffunction-sections",
};

START_TEST(sites_get_names_lines_and_inlining_stacks)
{
	trace(builds[_i], "nested.c");
	ck_assert_str_eq(describe(), NESTED);
	ck_assert_str_eq(warnings, "");
}
END_TEST

START_TEST(hook_address_is_enough)
{
	trace(builds[_i], "nested.c");

	uint64_t address = sites[1].function_address;

	for (size_t i = 0; i < site_count; i++)
		sites[i].function_address = 0;
	ck_assert_str_eq(describe(), NESTED);
	ck_assert_uint_eq(named[1].function_address, address);
}
END_TEST

START_TEST(shared_object_is_read)
{
	compile("gcc -g -O2 -shared -fPIC", "nested.c");
	take_sites("gcc -o host ./program; ./host");
	ck_assert_str_eq(describe(), NESTED);
	shell("strip program");
	assert_matches(describe(), "^main :0\nprogram\\+0x[0-9a-f]+ :0$");
}
END_TEST

START_TEST(symbols_alone_tell_the_holder)
{
	trace("gcc -O2", "nested.c");
	ck_assert_str_eq(describe(), NESTED_WITHOUT_DWARF);
	ck_assert_str_eq(warnings, "");
}
END_TEST

static const char *const losses[][2] = {
	{ "strip program", "stripped" },
	{ "rm program", "No such file" },
	{ "echo text >program", "not an ELF file" },
	{ "rm program; mkfifo program", "not an ELF file" },
	{ "truncate -s 2000 program", "shown as offsets" },
	{ "objcopy -R .note.gnu.build-id program", "build id differs" },
};

START_TEST(lost_symbols_give_offsets_and_a_reason)
{
	trace("gcc -g -O2", "nested.c");
	shell(losses[_i][0]);
	assert_offsets(losses[_i][1]);
}
END_TEST

START_TEST(rebuilt_program_is_not_used)
{
	trace("gcc -g -O2", "nested.c");
	compile("gcc -g -O2", "clones.c");
	assert_offsets("build id differs");
}
END_TEST

START_TEST(module_is_read_once)
{
	struct tgpi_symbols *symbols = tgpi_symbols_new("debug", note_warning, NULL);

	trace("gcc -g -O2", "nested.c");
	ck_assert_str_eq(describe_with(symbols), NESTED);
	shell("rm program");
	ck_assert_str_eq(describe_with(symbols), NESTED);
	module.build_id = "0123";
	assert_lacks(describe_with(symbols), "main");
	assert_lacks(describe_with(symbols), "main");
	ck_assert_uint_eq(count_occurrences(warnings, "\n"), 1);
	tgpi_symbols_free(symbols);
}
END_TEST

#define SPLIT "objcopy --only-keep-debug program p.debug; strip program; "
#define LINK SPLIT "objcopy --add-gnu-debuglink=p.debug program; "

static const char *const id_flags[] = { "-Wl,--build-id", "-Wl,--build-id=none" };
static const char *const link_folders[] = { ".", ".debug", "debug$PWD" };

START_TEST(debug_link_is_followed)
{
	trace(format_text("gcc -g -O2 %s", id_flags[_i % 2]), "nested.c");
	shell(format_text(LINK "to=\"%s\"; mv p.debug x; mkdir -p \"$to\"; mv x \"$to/p.debug\"",
			  link_folders[_i / 2]));
	ck_assert_str_eq(describe(), NESTED);
	ck_assert_str_eq(warnings, "");
}
END_TEST

START_TEST(debug_file_of_another_build_is_not_used)
{
	compile(format_text("gcc -g -O2 %s", id_flags[_i]), "clones.c");
	shell("mv program other");
	trace(format_text("gcc -g -O2 %s", id_flags[_i]), "nested.c");
	shell(LINK "objcopy --only-keep-debug other p.debug");
	assert_offsets("stripped");
}
END_TEST

START_TEST(debug_file_is_found_by_build_id)
{
	trace("gcc -g -O2 -Wl,--build-id=0xabcdef01", "nested.c");
	shell(SPLIT "mkdir -p debug/.build-id/ab; mv p.debug debug/.build-id/ab/cdef01.debug");
	ck_assert_str_eq(describe(), NESTED);
	shell("rm program");
	ck_assert_str_eq(describe(), NESTED);
}
END_TEST

START_TEST(debuginfod_is_not_asked)
{
	struct sockaddr_in address = { AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
	socklen_t size = sizeof(address);
	int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);

	trace("gcc -g -O2 -s", "nested.c");
	ck_assert_int_eq(bind(server, (struct sockaddr *)&address, size), 0);
	ck_assert_int_eq(listen(server, 1), 0);
	ck_assert_int_eq(getsockname(server, (struct sockaddr *)&address, &size), 0);
	setenv("DEBUGINFOD_URLS", format_text("http://127.0.0.1:%d", ntohs(address.sin_port)), 1);
	assert_offsets("stripped");
	ck_assert_int_eq(accept(server, NULL, NULL), -1);
	ck_assert_int_eq(errno, EAGAIN);
}
END_TEST

#define GCC_CXX_BUILDS 2
static const char *const cxx_builds[] = { "g++ -g -O0", "g++ -g -O2", "clang++ -g -O2" };

START_TEST(cxx_names_are_demangled_and_overloads_kept_apart)
{
	trace(cxx_builds[_i], "overloads.cc");

	const char *text = describe();

	assert_contains(text, "\nlocal(long) overloads.cc:26 < main overloads.cc:38\n");
	assert_contains(text, "\nshapes::Box::Box() overloads.cc:6");
	assert_contains(text, "\nshapes::Box::grow(int) overloads.cc:10");
	assert_contains(text, "\nint shapes::twice<int>(int) overloads.cc:20");
	assert_matches(text, "^main::.*::operator\\(\\)\\(\\) const overloads.cc:36");
	assert_contains(text, "\nshapes::Box::grow(double) overloads.cc:14"
			      " < local(long) overloads.cc:31 < main overloads.cc:38\n");
}
END_TEST

#define CLONING "gcc -g -O3 -fno-partial-inlining --param max-inline-recursive-depth=2"

START_TEST(inlining_stacks_are_addr2lines)
{
	trace(CLONING, "clones.c");

	char *rest = format_text("%s", describe());

	assert_matches(rest, "^descend clones.c:4 < descend clones.c:6");
	for (size_t i = 0; i < site_count; i++) {
		const char *stack = strchr(strsep(&rest, "\n"), '<');

		ck_assert_str_eq(
			stack ? format_text(" %s", stack) : "",
			shell(format_text("addr2line -fisp -e program %" PRIx64 " | sed -nE "
					  "'s/^ .inlined by. (\\w*).* at (\\S*).*/ < \\1 \\2/p'"
					  " | tr -d '\\n'",
					  sites[i].hook_address - 1)));
	}
}
END_TEST

START_TEST(cold_part_has_its_functions_name)
{
	trace(CLONING, "clones.c");
	assert_contains(shell("nm program"), " main.cold");
	shell("strip --strip-debug program");
	assert_contains(describe(), "\ndetour :0 < main :0\n");
}
END_TEST

START_TEST(part_with_a_hook_of_its_own_is_labelled)
{
	trace("gcc -O2", "nested.c");
	shell("objcopy --redefine-sym f=_Z1fi.part.0.isra.0 program");
	assert_contains(describe(), "\nf(int) :0\n");
	sites[1].function_address = 0;
	assert_contains(describe(), "\nf(int) :0 [part]\n");
}
END_TEST

void add_tests(TCase *tests)
{
	bool has_clang = getenv("TAGPERF_TEST_ALL");

	if (!has_clang)
		puts("Skipping clang: scripts/check --all runs it.");
	tcase_add_loop_test(tests, sites_get_names_lines_and_inlining_stacks, 0,
			    has_clang ? LENGTH(builds) : GCC_BUILDS);
	tcase_add_loop_test(tests, hook_address_is_enough, 0, 2);
	tcase_add_test(tests, shared_object_is_read);
	tcase_add_test(tests, symbols_alone_tell_the_holder);
	tcase_add_loop_test(tests, lost_symbols_give_offsets_and_a_reason, 0, LENGTH(losses));
	tcase_add_test(tests, rebuilt_program_is_not_used);
	tcase_add_test(tests, module_is_read_once);
	tcase_add_loop_test(tests, debug_link_is_followed, 0, 2 * LENGTH(link_folders));
	tcase_add_loop_test(tests, debug_file_of_another_build_is_not_used, 0, LENGTH(id_flags));
	tcase_add_test(tests, debug_file_is_found_by_build_id);
	tcase_add_test(tests, debuginfod_is_not_asked);
	tcase_add_loop_test(tests, cxx_names_are_demangled_and_overloads_kept_apart, 0,
			    has_clang ? LENGTH(cxx_builds) : GCC_CXX_BUILDS);
	tcase_add_test(tests, inlining_stacks_are_addr2lines);
	tcase_add_test(tests, cold_part_has_its_functions_name);
	tcase_add_test(tests, part_with_a_hook_of_its_own_is_labelled);
}

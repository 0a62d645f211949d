log_tests = \
	%D%/files_test \
	%D%/host_test \
	%D%/lines_test \
	%D%/options_test \
	%D%/statements_test \
	%D%/threads_test

check_PROGRAMS += $(log_tests)
TESTS += $(log_tests)
EXTRA_DIST += %D%/cases.jsonl %D%/helpers.h %D%/universe.json

%C%_cases_test_LDADD = $(test_ldadd)
%C%_cases_test_LDFLAGS = $(test_ldflags)

%C%_files_test_LDADD = $(test_ldadd)
%C%_files_test_LDFLAGS = $(test_ldflags)

%C%_host_test_LDADD = $(test_ldadd)
%C%_host_test_LDFLAGS = $(test_ldflags)

%C%_lines_test_LDADD = $(test_ldadd)
%C%_lines_test_LDFLAGS = $(test_ldflags)

%C%_options_test_LDADD = $(test_ldadd)
%C%_options_test_LDFLAGS = $(test_ldflags)

%C%_statements_test_LDADD = $(test_ldadd)
%C%_statements_test_LDFLAGS = $(test_ldflags)

%C%_threads_test_LDADD = $(test_ldadd)
%C%_threads_test_LDFLAGS = $(test_ldflags)

if HAVE_JANSSON
check_PROGRAMS += %D%/cases_test
TESTS += %D%/cases_test
endif

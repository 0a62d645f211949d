check_PROGRAMS += %D%/format_test %D%/load_test
TESTS += %D%/format_test %D%/load_test

%C%_format_test_LDADD = $(test_ldadd)
%C%_format_test_LDFLAGS = $(test_ldflags)

%C%_load_test_LDADD = $(test_ldadd) libtagperf-yaml.la
%C%_load_test_LDFLAGS = $(test_ldflags)

# This one uses the copy that tests/usage installs.
if BUILD_PROFILER
if !SANITIZED
check_PROGRAMS += %D%/linking_test
TESTS += %D%/linking_test
endif
endif

%C%_linking_test_LDADD = $(test_ldadd)
%C%_linking_test_LDFLAGS = $(test_ldflags)
%C%_linking_test_CPPFLAGS = $(tests_usage_usage_test_CPPFLAGS)

EXTRA_DIST += %D%/programs/calls.c %D%/programs/no_calls.c

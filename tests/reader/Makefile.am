check_PROGRAMS += %D%/reader_test
TESTS += %D%/reader_test

%C%_counterstat_test_LDADD = $(test_ldadd)
%C%_counterstat_test_LDFLAGS = $(test_ldflags)

%C%_reader_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_reader_test_LDFLAGS = $(test_ldflags)

check_PROGRAMS += %D%/named_test %D%/named_host
TESTS += %D%/named_test

%C%_named_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_named_test_LDFLAGS = $(test_ldflags)

%C%_named_host_LDADD = libtagperf.la
%C%_named_host_LDFLAGS = $(test_ldflags)

if HAVE_JANSSON
check_PROGRAMS += %D%/counterstat_test
TESTS += %D%/counterstat_test
endif

check_PROGRAMS += %D%/counterstat_test %D%/reader_test
TESTS += %D%/counterstat_test %D%/reader_test

%C%_counterstat_test_LDADD = $(test_ldadd)
%C%_counterstat_test_LDFLAGS = $(test_ldflags)

%C%_reader_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_reader_test_LDFLAGS = $(test_ldflags)

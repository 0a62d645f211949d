check_PROGRAMS += %D%/clock_test %D%/writer
TESTS += %D%/clock_test
EXTRA_DIST += %D%/exchange.sh %D%/left_out.txt

%C%_clock_test_CPPFLAGS = $(source_cppflags)
%C%_clock_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_clock_test_LDFLAGS = $(test_ldflags)

%C%_writer_LDADD = libtagperf.la
%C%_writer_LDFLAGS = $(test_ldflags)

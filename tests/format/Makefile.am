# The formatter has no public API, so its test and its fuzz target are built with its source.
check_LTLIBRARIES += %D%/libcases.la
%C%_libcases_la_SOURCES = \
	%D%/cases.c %D%/cases.h \
	%D%/compare.c %D%/compare.h \
	$(format_sources)
%C%_libcases_la_CPPFLAGS = $(source_cppflags)
%C%_libcases_la_LIBADD = libcommon.la -lm

check_PROGRAMS += %D%/formatter_test
TESTS += %D%/formatter_test

%C%_formatter_test_CPPFLAGS = $(source_cppflags)
%C%_formatter_test_LDADD = %D%/libcases.la tests/libharness.la
%C%_formatter_test_LDFLAGS = $(test_ldflags)

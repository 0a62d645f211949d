if BUILD_PROFILER
check_LTLIBRARIES += %D%/libprinted.la
%C%_libprinted_la_SOURCES = %D%/printed.c %D%/printed.h
%C%_libprinted_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
printed_ldadd = %D%/libprinted.la tests/profiler/libsample.la libdocuments.la libregression.la \
	libanalysis.la libreader.la $(test_ldadd)

check_PROGRAMS += %D%/functions_test %D%/summary_test %D%/tree_test
TESTS += %D%/functions_test %D%/summary_test %D%/tree_test

%C%_functions_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_functions_test_LDADD = $(printed_ldadd)
%C%_functions_test_LDFLAGS = $(test_ldflags)

%C%_summary_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_summary_test_LDADD = $(printed_ldadd)
%C%_summary_test_LDFLAGS = $(test_ldflags)

%C%_tree_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_tree_test_LDADD = $(printed_ldadd)
%C%_tree_test_LDFLAGS = $(test_ldflags)
endif

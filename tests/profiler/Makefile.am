check_LTLIBRARIES += %D%/libsample.la
%C%_libsample_la_SOURCES = %D%/sample.c %D%/sample.h
%C%_libsample_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src

check_PROGRAMS += %D%/analysis_test
TESTS += %D%/analysis_test

%C%_analysis_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_analysis_test_LDADD = %D%/libsample.la libanalysis.la libreader.la $(test_ldadd)
%C%_analysis_test_LDFLAGS = $(test_ldflags)

if HAVE_MICROHTTPD
check_PROGRAMS += %D%/views_test
TESTS += %D%/views_test

%C%_views_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_views_test_LDADD = %D%/libsample.la libreader.la $(test_ldadd)
%C%_views_test_LDFLAGS = $(test_ldflags)
endif

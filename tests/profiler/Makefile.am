check_LTLIBRARIES += %D%/libsample.la
%C%_libsample_la_SOURCES = %D%/sample.c %D%/sample.h
%C%_libsample_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src

check_PROGRAMS += %D%/analysis_test
TESTS += %D%/analysis_test

%C%_analysis_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_analysis_test_LDADD = %D%/libsample.la libanalysis.la libreader.la $(test_ldadd)
%C%_analysis_test_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_PROGRAMS += %D%/views_test
TESTS += %D%/views_test

%C%_views_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_views_test_LDADD = %D%/libsample.la libreader.la $(test_ldadd)
%C%_views_test_LDFLAGS = $(test_ldflags)
endif

check_LTLIBRARIES += %D%/libsynthetic.la
%C%_libsynthetic_la_SOURCES = %D%/synthetic.c %D%/synthetic.h
%C%_libsynthetic_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_libsynthetic_la_LIBADD = %D%/libsample.la -lm

if BUILD_PROFILER
check_PROGRAMS += %D%/comparison_test
TESTS += %D%/comparison_test
endif

%C%_comparison_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_comparison_test_LDADD = %D%/libsynthetic.la libregression.la libanalysis.la libreader.la \
	$(test_ldadd)
%C%_comparison_test_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_PROGRAMS += %D%/check_test %D%/diff_test %D%/programs/waiter
TESTS += %D%/check_test %D%/diff_test

%C%_check_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_check_test_LDADD = %D%/libsynthetic.la libreader.la $(test_ldadd)
%C%_check_test_LDFLAGS = $(test_ldflags)

%C%_diff_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_diff_test_LDADD = %D%/libsynthetic.la libreader.la $(test_ldadd)
%C%_diff_test_LDFLAGS = $(test_ldflags)

%C%_programs_waiter_CFLAGS = $(AM_CFLAGS) -finstrument-functions
endif

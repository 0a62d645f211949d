if BUILD_PROFILER
check_PROGRAMS += %D%/export_test %D%/programs/names
TESTS += %D%/export_test %D%/consumers.sh

%C%_export_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_export_test_LDADD = tests/profiler/libsample.la libreader.la $(test_ldadd)
%C%_export_test_LDFLAGS = $(test_ldflags)

%C%_programs_names_CFLAGS = $(AM_CFLAGS) -g -finstrument-functions
%C%_programs_names_LDADD = libtagperf.la
%C%_programs_names_LDFLAGS = $(test_ldflags)
endif

EXTRA_DIST += %D%/consumers.sh %D%/consumers.js

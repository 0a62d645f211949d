if BUILD_PROFILER
check_PROGRAMS += %D%/programs/engine
TESTS += %D%/browser.sh

%C%_programs_engine_CFLAGS = $(AM_CFLAGS) -g -finstrument-functions
%C%_programs_engine_LDADD = libtagperf.la
%C%_programs_engine_LDFLAGS = $(test_ldflags)

check_PROGRAMS += %D%/programs/crowd
%C%_programs_crowd_LDADD = libtagperf.la
%C%_programs_crowd_LDFLAGS = $(test_ldflags)
endif

EXTRA_DIST += %D%/browser.sh $(srcdir)/%D%/*.js

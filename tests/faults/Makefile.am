check_PROGRAMS += %D%/programs/writer %D%/log_test %D%/region_test %D%/shared_test
TESTS += %D%/log_test %D%/region_test %D%/shared_test

%C%_programs_writer_LDADD = libtagperf.la
%C%_programs_writer_LDFLAGS = $(test_ldflags)

%C%_log_test_SOURCES = %D%/log_test.c %D%/helpers.h
%C%_log_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_log_test_LDFLAGS = $(test_ldflags)

%C%_region_test_SOURCES = %D%/region_test.c %D%/helpers.h
%C%_region_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_region_test_LDFLAGS = $(test_ldflags)

%C%_shared_test_SOURCES = %D%/shared_test.c %D%/helpers.h
%C%_shared_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_shared_test_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_PROGRAMS += %D%/programs/busy %D%/kill_test %D%/threads_test
TESTS += %D%/kill_test %D%/threads_test
endif

%C%_programs_busy_SOURCES = %D%/programs/busy.c %D%/programs/busy.h
%C%_programs_busy_CFLAGS = $(AM_CFLAGS) -finstrument-functions
%C%_programs_busy_LDADD = libtagperf-instrument.la libtagperf.la
%C%_programs_busy_LDFLAGS = $(test_ldflags)

%C%_kill_test_SOURCES = %D%/kill_test.c %D%/helpers.h
%C%_kill_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_kill_test_LDFLAGS = $(test_ldflags)

%C%_threads_test_SOURCES = %D%/threads_test.c %D%/helpers.h
%C%_threads_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_threads_test_LDADD = libreader.la $(test_ldadd)
%C%_threads_test_LDFLAGS = $(test_ldflags)

# A sanitizer cannot inspect a setuid process.
if !SANITIZED
check_PROGRAMS += %D%/programs/privileged %D%/setuid_test
TESTS += %D%/setuid_test
endif

# It contains the library, since its user may not be able to read the build.
%C%_programs_privileged_LDADD = $(libtagperf_la_OBJECTS) $(libtagperf_la_LIBADD)
%C%_programs_privileged_LDFLAGS = $(test_ldflags)

%C%_setuid_test_SOURCES = %D%/setuid_test.c %D%/helpers.h
%C%_setuid_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_setuid_test_LDFLAGS = $(test_ldflags)

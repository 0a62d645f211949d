if BUILD_PROFILER
check_PROGRAMS += %D%/record_test %D%/programs/recorded %D%/programs/untraced
check_LTLIBRARIES += %D%/programs/recorded_plugin.la
TESTS += %D%/record_test

%C%_record_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_record_test_LDADD = libreader.la $(test_ldadd)
%C%_record_test_LDFLAGS = $(test_ldflags)

if SANITIZED
%C%_record_test_CPPFLAGS += -DSANITIZED
else
check_PROGRAMS += %D%/programs/untraced_static
endif

%C%_programs_recorded_CFLAGS = $(AM_CFLAGS) -g -finstrument-functions
%C%_programs_recorded_LDADD = -ldl

%C%_programs_recorded_plugin_la_CFLAGS = $(AM_CFLAGS) -finstrument-functions
%C%_programs_recorded_plugin_la_LIBADD = libtagperf.la
%C%_programs_recorded_plugin_la_LDFLAGS = -module -avoid-version -shared -rpath /nowhere

%C%_programs_untraced_static_SOURCES = %D%/programs/untraced.c
%C%_programs_untraced_static_LDFLAGS = -all-static
endif

check_PROGRAMS += %D%/lines_test
TESTS += %D%/lines_test
%C%_lines_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_lines_test_LDADD = libreader.la $(test_ldadd)
%C%_lines_test_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_PROGRAMS += %D%/loader_test
TESTS += %D%/loader_test
%C%_loader_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_loader_test_LDADD = libreader.la $(test_ldadd)
%C%_loader_test_LDFLAGS = $(test_ldflags)

if HAVE_AUDIT
%C%_loader_test_CPPFLAGS += -DHAVE_AUDIT
check_LTLIBRARIES += %D%/programs/libslow.la
check_PROGRAMS += %D%/programs/slow_start %D%/programs/slow_scopes %D%/programs/slow_traced
endif

# Bound at once, so that its resolver can call libc.
%C%_programs_libslow_la_SOURCES = %D%/programs/slow_start_library.c
%C%_programs_libslow_la_LDFLAGS = -avoid-version -shared -rpath /nowhere -Wl,-z,now

%C%_programs_slow_start_CFLAGS = $(AM_CFLAGS) -fPIE
%C%_programs_slow_start_LDADD = %D%/programs/libslow.la -ldl
%C%_programs_slow_start_LDFLAGS = $(test_ldflags) -pie

%C%_programs_slow_scopes_SOURCES = %D%/programs/slow_start.c
%C%_programs_slow_scopes_CFLAGS = $(%C%_programs_slow_start_CFLAGS) -DWITH_SCOPES
%C%_programs_slow_scopes_LDADD = $(%C%_programs_slow_start_LDADD) libtagperf.la
%C%_programs_slow_scopes_LDFLAGS = $(%C%_programs_slow_start_LDFLAGS)

%C%_programs_slow_traced_SOURCES = %D%/programs/slow_start.c
%C%_programs_slow_traced_CFLAGS = $(%C%_programs_slow_start_CFLAGS) -finstrument-functions
%C%_programs_slow_traced_LDADD = $(%C%_programs_slow_start_LDADD)
%C%_programs_slow_traced_LDFLAGS = $(%C%_programs_slow_start_LDFLAGS)
endif

if BUILD_PROFILER
check_PROGRAMS += %D%/hooks_test %D%/programs/calls
TESTS += %D%/hooks_test
endif
%C%_hooks_test_CPPFLAGS = $(source_cppflags) -DSOURCE_DIR='"$(abs_top_srcdir)"' \
	-DBUILD_DIR='"$(abs_top_builddir)"'
%C%_hooks_test_LDADD = libsymbols.la libreader.la libcommon.la tests/libharness.la
%C%_hooks_test_LDFLAGS = $(test_ldflags)

%C%_programs_calls_CFLAGS = $(AM_CFLAGS) -g -finstrument-functions
%C%_programs_calls_LDADD = libtagperf-instrument.la libtagperf.la
%C%_programs_calls_LDFLAGS = $(test_ldflags)

EXTRA_DIST += \
	%D%/programs/calls_malloc.c \
	%D%/programs/calls_plugin.c \
	%D%/programs/calls_throw.cc

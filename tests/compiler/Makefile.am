compiler_events_support = %D%/posting.h

if BUILD_PROFILER
check_PROGRAMS += %D%/posted_phases_test
TESTS += %D%/posted_phases_test
endif
%C%_posted_phases_test_SOURCES = %D%/posted_phases_test.c $(compiler_events_support)
%C%_posted_phases_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_posted_phases_test_LDADD = libreader.la $(test_ldadd)
%C%_posted_phases_test_LDFLAGS = $(test_ldflags)
if HAVE_AUDIT
%C%_posted_phases_test_CPPFLAGS += -DHAVE_AUDIT
endif

if BUILD_PROFILER
check_PROGRAMS += %D%/posted_inlining_test
TESTS += %D%/posted_inlining_test
endif
%C%_posted_inlining_test_SOURCES = %D%/posted_inlining_test.c $(compiler_events_support)
%C%_posted_inlining_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_posted_inlining_test_LDADD = libreader.la $(test_ldadd)
%C%_posted_inlining_test_LDFLAGS = $(test_ldflags)

check_PROGRAMS += %D%/programs/phases
%C%_programs_phases_LDADD = libtagperf.la
%C%_programs_phases_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_LTLIBRARIES += %D%/libloaded.la
%C%_libloaded_la_SOURCES = %D%/loaded.c %D%/loaded.h
%C%_libloaded_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_libloaded_la_LIBADD = libimport.la

check_PROGRAMS += %D%/builder_test %D%/jfr_test %D%/v8_test
TESTS += %D%/builder_test %D%/jfr_test %D%/v8_test
EXTRA_DIST += %D%/programs/Inlined.java %D%/programs/inlined.js

%C%_builder_test_CPPFLAGS = $(%C%_libloaded_la_CPPFLAGS)
%C%_builder_test_LDADD = %D%/libloaded.la tests/profile/libframing.la libreader.la $(test_ldadd)
%C%_builder_test_LDFLAGS = $(test_ldflags)

%C%_jfr_test_CPPFLAGS = $(%C%_libloaded_la_CPPFLAGS)
%C%_jfr_test_LDADD = %D%/libloaded.la libreader.la $(test_ldadd) -lm
%C%_jfr_test_LDFLAGS = $(test_ldflags)

%C%_v8_test_CPPFLAGS = $(%C%_libloaded_la_CPPFLAGS)
%C%_v8_test_LDADD = $(%C%_jfr_test_LDADD)
%C%_v8_test_LDFLAGS = $(test_ldflags)
endif

check_PROGRAMS += %D%/places_test
TESTS += %D%/places_test

%C%_places_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_places_test_LDADD = libanalysis.la libreader.la $(test_ldadd)
%C%_places_test_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_PROGRAMS += %D%/commands_test
TESTS += %D%/commands_test

%C%_commands_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_commands_test_LDADD = tests/profiler/libsample.la libreader.la $(test_ldadd)
%C%_commands_test_LDFLAGS = $(test_ldflags)

check_PROGRAMS += %D%/llvm_test
TESTS += %D%/llvm_test

%C%_llvm_test_LDADD = $(test_ldadd)
%C%_llvm_test_LDFLAGS = $(test_ldflags)
endif

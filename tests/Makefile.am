AM_TESTS_ENVIRONMENT = unset TAGPERF_OPTIONS;

if HAVE_CHECK

check_LTLIBRARIES += %D%/libharness.la
tests_libharness_la_SOURCES = \
	%D%/support/harness.c %D%/support/harness.h \
	%D%/support/own_counters.c %D%/support/own_counters.h \
	%D%/support/shorthands.h
tests_libharness_la_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) \
	-DSOURCE_DIR='"$(abs_top_srcdir)"' -DBUILD_DIR='"$(abs_top_builddir)"'
tests_libharness_la_LIBADD = $(CHECK_LIBS) $(JANSSON_LIBS)

# A test program is one source file and this. -no-install spares it libtool's wrapper script.
test_ldadd = %D%/libharness.la libtagperf.la
test_ldflags = -no-install

include %D%/format/Makefile.am
include %D%/log/Makefile.am
include %D%/statements/Makefile.am
include %D%/async/Makefile.am
include %D%/config/Makefile.am
include %D%/outputs/Makefile.am
include %D%/counters/Makefile.am
include %D%/timers/Makefile.am
include %D%/runtime/Makefile.am
include %D%/reader/Makefile.am
include %D%/faults/Makefile.am
include %D%/profile/Makefile.am
include %D%/ports/Makefile.am
include %D%/profiler/Makefile.am
include %D%/interchange/Makefile.am
include %D%/documents/Makefile.am
include %D%/trace/Makefile.am
include %D%/jvm/Makefile.am
include %D%/compiler/Makefile.am
include %D%/counterstat/Makefile.am
include %D%/soak/Makefile.am
include %D%/top/Makefile.am
include %D%/fleet/Makefile.am
include %D%/symbols/Makefile.am
include %D%/fuzz/Makefile.am
if BUILD_PROFILER
include %D%/trace/pg/Makefile.am
include %D%/usage/Makefile.am
endif
include %D%/viewer/Makefile.am
if BUILD_YAML
include %D%/yaml/Makefile.am
if BUILD_PROFILER
include %D%/compatibility/Makefile.am
include %D%/docs/Makefile.am
endif
endif
if BUILD_EXAMPLES
include %D%/limits/Makefile.am
include %D%/examples/Makefile.am
endif

else

check-local:
	@echo "The tests need Check and counterstat: see the summary that configure prints." >&2; exit 1

endif

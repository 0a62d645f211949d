check_LTLIBRARIES += %D%/libsteps.la
%C%_libsteps_la_SOURCES = \
	%D%/audit.c %D%/audit.h %D%/steps.h %D%/safe_steps.c %D%/other_steps.c
limits_ldadd = %D%/libsteps.la $(test_ldadd)

check_PROGRAMS += %D%/callback_test
TESTS += %D%/callback_test

%C%_callback_test_LDADD = $(limits_ldadd)
%C%_callback_test_LDFLAGS = $(test_ldflags)

# A sanitizer has its own allocator, larger frames, and more addresses than any limit allows.
if !SANITIZED
if BUILD_YAML
check_PROGRAMS += %D%/maxima_test %D%/memory_test %D%/signal_test %D%/stack_test
TESTS += %D%/maxima_test %D%/memory_test %D%/signal_test %D%/stack_test
endif
endif

%C%_maxima_test_LDADD = $(test_ldadd)
%C%_maxima_test_LDFLAGS = $(test_ldflags)

%C%_memory_test_SOURCES = %D%/memory_test.c %D%/scarcity.c %D%/scarcity.h
%C%_memory_test_LDADD = $(limits_ldadd) libtagperf-reader.la libtagperf-yaml.la -ldl
%C%_memory_test_LDFLAGS = $(test_ldflags)

%C%_signal_test_SOURCES = %D%/signal_test.c %D%/scarcity.c %D%/scarcity.h
%C%_signal_test_LDADD = $(limits_ldadd) -ldl
%C%_signal_test_LDFLAGS = $(test_ldflags)

%C%_stack_test_LDADD = $(limits_ldadd) libtagperf-reader.la libtagperf-yaml.la
%C%_stack_test_LDFLAGS = $(test_ldflags)

if !SANITIZED
if BUILD_PROFILER
check_PROGRAMS += %D%/tool_maxima_test %D%/tools_test %D%/workload
check_LTLIBRARIES += %D%/scarce.la
TESTS += %D%/tool_maxima_test %D%/tools_test
endif
endif

%C%_tool_maxima_test_LDADD = $(test_ldadd)
%C%_tool_maxima_test_LDFLAGS = $(test_ldflags)

%C%_tools_test_LDADD = $(test_ldadd)
%C%_tools_test_LDFLAGS = $(test_ldflags)

%C%_workload_SOURCES = %D%/workload.c %D%/safe_steps.c %D%/other_steps.c
%C%_workload_CFLAGS = $(AM_CFLAGS) -finstrument-functions
%C%_workload_LDADD = libtagperf.la
# libdw crashes when some of its own allocations fail, so it gets no DWARF to read.
%C%_workload_LDFLAGS = $(test_ldflags) -Wl,--strip-debug

%C%_scarce_la_SOURCES = %D%/scarcity.c
%C%_scarce_la_CFLAGS = $(AM_CFLAGS)
%C%_scarce_la_LIBADD = -ldl
%C%_scarce_la_LDFLAGS = -module -avoid-version -shared -rpath /nowhere

check_LTLIBRARIES += %D%/libframing.la
%C%_libframing_la_SOURCES = %D%/framing.c %D%/framing.h

check_PROGRAMS += %D%/format_test %D%/save_test %D%/trace_test
TESTS += %D%/format_test %D%/save_test %D%/trace_test

# The writer is internal, and only it can be given any snapshot.
%C%_format_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_format_test_LDADD = %D%/libframing.la libreader.la $(test_ldadd)
%C%_format_test_LDFLAGS = $(test_ldflags)

%C%_trace_test_SOURCES = %D%/trace_test.c %D%/any.h
%C%_trace_test_CPPFLAGS = $(%C%_format_test_CPPFLAGS)
%C%_trace_test_LDADD = $(%C%_format_test_LDADD)
%C%_trace_test_LDFLAGS = $(test_ldflags)

%C%_save_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_save_test_LDFLAGS = $(test_ldflags)

%C%_stacks_test_LDADD = $(test_ldadd)
%C%_stacks_test_LDFLAGS = $(test_ldflags)

if HAVE_JANSSON
check_PROGRAMS += %D%/stacks_test
TESTS += %D%/stacks_test
endif

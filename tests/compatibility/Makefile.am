if BUILD_PROFILER
check_PROGRAMS += %D%/headers_test %D%/stored_test %D%/dump
TESTS += %D%/headers_test %D%/stored_test
endif
EXTRA_DIST += %D%/README.md %D%/abi %D%/v1

# As system headers, since a later compiler's warnings cannot be mended there.
%C%_headers_test_CPPFLAGS = -include config.h -isystem $(top_srcdir)/%D%/v1/include
%C%_headers_test_LDADD = $(test_ldadd) libtagperf-reader.la libtagperf-yaml.la
%C%_headers_test_LDFLAGS = $(test_ldflags)

%C%_stored_test_LDADD = tests/profile/libframing.la $(test_ldadd)
%C%_stored_test_LDFLAGS = $(test_ldflags)

%C%_dump_CPPFLAGS = $(source_cppflags)
%C%_dump_LDADD = libreader.la
%C%_dump_LDFLAGS = $(test_ldflags)

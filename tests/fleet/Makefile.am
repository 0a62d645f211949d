check_LTLIBRARIES += %D%/libfleet.la
%C%_libfleet_la_SOURCES = %D%/fleet.c %D%/fleet.h

fleet_ldadd = %D%/libfleet.la $(test_ldadd)

check_PROGRAMS += %D%/prometheus_test
TESTS += %D%/prometheus_test

%C%_csv_test_LDADD = $(fleet_ldadd)
%C%_csv_test_LDFLAGS = $(test_ldflags)

%C%_prometheus_test_LDADD = $(fleet_ldadd)
%C%_prometheus_test_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_PROGRAMS += %D%/api_test %D%/hosts_test %D%/limits_test %D%/peers_test %D%/serve_test
TESTS += %D%/api_test %D%/hosts_test %D%/limits_test %D%/peers_test %D%/serve_test

%C%_api_test_LDADD = $(fleet_ldadd) $(JANSSON_LIBS)
%C%_api_test_LDFLAGS = $(test_ldflags)

%C%_hosts_test_SOURCES = %D%/hosts_test.c \
	src/tools/tagperf/serve/address.c src/tools/tagperf/serve/hosts.c \
	src/tools/common/usage.c src/base/text.c
%C%_hosts_test_CPPFLAGS = $(source_cppflags) $(CHECK_CFLAGS)
%C%_hosts_test_LDADD = $(test_ldadd)
%C%_hosts_test_LDFLAGS = $(test_ldflags)

%C%_limits_test_SOURCES = %D%/limits_test.c src/tools/tagperf/serve/clients.c
%C%_limits_test_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src
%C%_limits_test_LDADD = tests/profiler/libsample.la libreader.la $(fleet_ldadd)
%C%_limits_test_LDFLAGS = $(test_ldflags)

%C%_peers_test_LDADD = $(fleet_ldadd)
%C%_peers_test_LDFLAGS = $(test_ldflags)

%C%_serve_test_LDADD = $(fleet_ldadd)
%C%_serve_test_LDFLAGS = $(test_ldflags)
endif

if HAVE_JANSSON
check_PROGRAMS += %D%/csv_test
TESTS += %D%/csv_test
endif

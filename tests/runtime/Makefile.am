check_PROGRAMS += %D%/host %D%/host_safety_test %D%/options_test %D%/report_test
TESTS += %D%/host_safety_test %D%/options_test %D%/report_test

%C%_host_LDADD = libtagperf.la
%C%_host_LDFLAGS = $(test_ldflags)

%C%_host_safety_test_LDADD = $(test_ldadd)
%C%_host_safety_test_LDFLAGS = $(test_ldflags)

%C%_options_test_LDADD = $(test_ldadd)
%C%_options_test_LDFLAGS = $(test_ldflags)

%C%_report_test_LDADD = $(test_ldadd)
%C%_report_test_LDFLAGS = $(test_ldflags)

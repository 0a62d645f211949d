check_PROGRAMS += %D%/counters_test
TESTS += %D%/counters_test

%C%_counters_test_LDADD = $(test_ldadd)
%C%_counters_test_LDFLAGS = $(test_ldflags)

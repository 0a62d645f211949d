check_PROGRAMS += %D%/jsrun_test
TESTS += %D%/jsrun_test
AM_TESTS_ENVIRONMENT += export LODASH='$(LODASH)';

%C%_jsrun_test_LDADD = $(test_ldadd)
%C%_jsrun_test_LDFLAGS = $(test_ldflags)

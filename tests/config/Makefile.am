check_PROGRAMS += %D%/changes_test %D%/control_test
TESTS += %D%/changes_test %D%/control_test

%C%_changes_test_LDADD = $(test_ldadd)
%C%_changes_test_LDFLAGS = $(test_ldflags)

%C%_control_test_LDADD = $(test_ldadd)
%C%_control_test_LDFLAGS = $(test_ldflags)

check_PROGRAMS += %D%/changes_test %D%/control_test
TESTS += %D%/changes_test %D%/control_test

%C%_changes_test_LDADD = $(test_ldadd)
%C%_changes_test_LDFLAGS = $(test_ldflags)

%C%_control_test_LDADD = $(test_ldadd)
%C%_control_test_LDFLAGS = $(test_ldflags)

check_PROGRAMS += %D%/loader_lock_test
TESTS += %D%/loader_lock_test
%C%_loader_lock_test_LDADD = $(test_ldadd)
%C%_loader_lock_test_LDFLAGS = $(test_ldflags)

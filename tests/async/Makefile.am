check_PROGRAMS += %D%/deferred_test %D%/layout_test %D%/queue_test
TESTS += %D%/deferred_test %D%/layout_test %D%/queue_test

%C%_deferred_test_LDADD = $(test_ldadd)
%C%_deferred_test_LDFLAGS = $(test_ldflags)

%C%_layout_test_LDADD = $(test_ldadd)
%C%_layout_test_LDFLAGS = $(test_ldflags)

%C%_queue_test_LDADD = $(test_ldadd)
%C%_queue_test_LDFLAGS = $(test_ldflags)

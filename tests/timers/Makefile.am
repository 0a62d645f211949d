check_PROGRAMS += %D%/histogram_test %D%/scopes_test %D%/skipped_test
TESTS += %D%/histogram_test %D%/scopes_test %D%/skipped_test

%C%_histogram_test_LDADD = $(test_ldadd)
%C%_histogram_test_LDFLAGS = $(test_ldflags)

%C%_scopes_test_LDADD = $(test_ldadd)
%C%_scopes_test_LDFLAGS = $(test_ldflags)

%C%_skipped_test_LDADD = $(test_ldadd)
%C%_skipped_test_LDFLAGS = $(test_ldflags)

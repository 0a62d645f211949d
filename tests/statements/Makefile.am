statement_tests = \
	%D%/batch_test \
	%D%/hexdump_test \
	%D%/limit_test \
	%D%/line_test

check_PROGRAMS += $(statement_tests)
TESTS += $(statement_tests)

%C%_batch_test_LDADD = $(test_ldadd)
%C%_batch_test_LDFLAGS = $(test_ldflags)

%C%_hexdump_test_LDADD = $(test_ldadd)
%C%_hexdump_test_LDFLAGS = $(test_ldflags)

%C%_limit_test_LDADD = $(test_ldadd)
%C%_limit_test_LDFLAGS = $(test_ldflags)

%C%_line_test_LDADD = $(test_ldadd)
%C%_line_test_LDFLAGS = $(test_ldflags)

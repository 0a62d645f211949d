outputs_tests = \
	%D%/buffer_test \
	%D%/callback_test \
	%D%/jvm_test

check_PROGRAMS += $(outputs_tests)
TESTS += $(outputs_tests)
EXTRA_DIST += %D%/journald.sh

%C%_buffer_test_LDADD = $(test_ldadd)
%C%_buffer_test_LDFLAGS = $(test_ldflags)

%C%_callback_test_LDADD = $(test_ldadd)
%C%_callback_test_LDFLAGS = $(test_ldflags)

%C%_daemons_test_LDADD = $(test_ldadd)
%C%_daemons_test_LDFLAGS = $(test_ldflags)

%C%_format_test_LDADD = $(test_ldadd)
%C%_format_test_LDFLAGS = $(test_ldflags)

%C%_jvm_test_LDADD = $(test_ldadd)
%C%_jvm_test_LDFLAGS = $(test_ldflags)

if HAVE_JANSSON
check_PROGRAMS += %D%/daemons_test %D%/format_test
TESTS += %D%/daemons_test %D%/format_test
endif

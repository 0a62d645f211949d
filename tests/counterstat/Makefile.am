check_PROGRAMS += %D%/text_test
TESTS += %D%/text_test
%C%_text_test_LDADD = $(test_ldadd)
%C%_text_test_LDFLAGS = $(test_ldflags)

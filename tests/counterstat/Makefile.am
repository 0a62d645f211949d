if BUILD_YAML
check_PROGRAMS += %D%/text_test
TESTS += %D%/text_test
endif
%C%_text_test_LDADD = $(test_ldadd)
%C%_text_test_LDFLAGS = $(test_ldflags)

check_PROGRAMS += %D%/series_test
TESTS += %D%/series_test
%C%_series_test_LDADD = $(test_ldadd)
%C%_series_test_LDFLAGS = $(test_ldflags)

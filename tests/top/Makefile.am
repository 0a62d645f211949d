if BUILD_PROFILER
check_PROGRAMS += %D%/completion_test
TESTS += %D%/completion_test
endif
EXTRA_DIST += %D%/complete.sh

%C%_completion_test_LDADD = $(test_ldadd)
%C%_completion_test_LDFLAGS = $(test_ldflags)

if BUILD_TOP
check_PROGRAMS += %D%/top_test
TESTS += %D%/top_test

%C%_top_test_SOURCES = %D%/pane.c %D%/pane.h %D%/top_test.c
%C%_top_test_LDADD = $(test_ldadd)
%C%_top_test_LDFLAGS = $(test_ldflags)
endif

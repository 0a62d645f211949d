check_PROGRAMS += %D%/hsperfdata_test %D%/jdk_test
TESTS += %D%/hsperfdata_test %D%/jdk_test
EXTRA_DIST += %D%/Workload.java

%C%_hsperfdata_test_SOURCES = %D%/hsperfdata_test.c %D%/helpers.h
%C%_hsperfdata_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_hsperfdata_test_LDFLAGS = $(test_ldflags)

%C%_jdk_test_SOURCES = %D%/jdk_test.c %D%/helpers.h
%C%_jdk_test_LDADD = $(test_ldadd) libtagperf-reader.la
%C%_jdk_test_LDFLAGS = $(test_ldflags)

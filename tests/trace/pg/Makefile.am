check_PROGRAMS += %D%/native_test %D%/aarch64_test
TESTS += %D%/native_test %D%/aarch64_test

%C%_native_test_SOURCES = %D%/native_test.c %D%/promises.c %D%/promises.h
%C%_native_test_LDADD = $(test_ldadd)
%C%_native_test_LDFLAGS = $(test_ldflags)

%C%_aarch64_test_SOURCES = %D%/aarch64_test.c %D%/promises.c %D%/promises.h
%C%_aarch64_test_LDADD = $(test_ldadd)
%C%_aarch64_test_LDFLAGS = $(test_ldflags)

# The tests compile these, with several compilers.
EXTRA_DIST += \
	%D%/programs/control.c \
	%D%/programs/exceptions.cc \
	%D%/programs/plugin.c \
	%D%/programs/registers.c \
	%D%/programs/traced.h

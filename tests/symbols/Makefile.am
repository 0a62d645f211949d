if BUILD_PROFILER
check_PROGRAMS += %D%/symbols_test
TESTS += %D%/symbols_test
endif
%C%_symbols_test_CPPFLAGS = $(source_cppflags)
%C%_symbols_test_LDADD = libsymbols.la libcommon.la $(test_ldadd)
%C%_symbols_test_LDFLAGS = $(test_ldflags)

if BUILD_PROFILER
check_PROGRAMS += %D%/filter_test
TESTS += %D%/filter_test
endif
%C%_filter_test_CPPFLAGS = $(AM_CPPFLAGS) -DCOMPILER='"$(CC) $(CFLAGS)"'
if SANITIZED
%C%_filter_test_CPPFLAGS += -DSANITIZED
endif
%C%_filter_test_LDADD = $(test_ldadd)
%C%_filter_test_LDFLAGS = $(test_ldflags)

EXTRA_DIST += \
	%D%/shell.h \
	%D%/programs/clones.c \
	%D%/programs/filtered.c \
	%D%/programs/plugin.c \
	%D%/programs/nested.c \
	%D%/programs/overloads.cc \
	%D%/programs/print_sites.c

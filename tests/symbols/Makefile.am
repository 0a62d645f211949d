if HAVE_LIBDW
check_PROGRAMS += %D%/symbols_test
TESTS += %D%/symbols_test
endif
%C%_symbols_test_CPPFLAGS = $(source_cppflags)
%C%_symbols_test_LDADD = libsymbols.la libcommon.la $(test_ldadd)
%C%_symbols_test_LDFLAGS = $(test_ldflags)

EXTRA_DIST += \
	%D%/programs/clones.c \
	%D%/programs/nested.c \
	%D%/programs/overloads.cc \
	%D%/programs/print_sites.c

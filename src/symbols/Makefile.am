if BUILD_PROFILER
noinst_LTLIBRARIES += libsymbols.la
libsymbols_la_SOURCES = \
	%D%/bodies.c %D%/bodies.h \
	%D%/elf_file.c %D%/elf_file.h \
	%D%/module.c %D%/module.h \
	%D%/positions.c \
	%D%/ranges.c %D%/ranges.h \
	%D%/stretch.c %D%/stretch.h \
	%D%/symbol_table.c %D%/symbol_table.h \
	%D%/symbols.c %D%/symbols.h \
	%D%/texts.c %D%/texts.h \
	%D%/unit.h
libsymbols_la_CPPFLAGS = $(source_cppflags) $(LIBDW_CFLAGS)
libsymbols_la_CFLAGS = $(source_cflags)
libsymbols_la_LIBADD = $(LIBDW_LIBS) $(DEMANGLE_LIBS)
endif

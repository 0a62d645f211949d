if BUILD_COUNTERSTAT
bin_PROGRAMS += counterstat
endif
counterstat_SOURCES = \
	%D%/check_config.c %D%/check_config.h \
	%D%/garbage.c %D%/garbage.h \
	%D%/log_control.c %D%/log_control.h \
	%D%/main.c \
	%D%/cells.c %D%/cells.h \
	%D%/flat_tables.c %D%/flat_tables.h \
	%D%/names.c %D%/names.h \
	%D%/notices.c %D%/notices.h \
	%D%/rows.c %D%/rows.h \
	%D%/views.c %D%/views.h \
	%D%/output.c %D%/output.h \
	%D%/processes.c %D%/processes.h \
	%D%/run.c %D%/run.h \
	%D%/save.c %D%/save.h \
	%D%/scopes.c %D%/scopes.h \
	%D%/watch.c %D%/watch.h
counterstat_CPPFLAGS = $(source_cppflags)
counterstat_CFLAGS = $(source_cflags)
counterstat_LDADD = libtools.la libviews.la libtranslate.la libexport.la libquery.la libsyntax.la libreader.la \
	$(CYAML_TOOL_LIBS)

include %D%/arguments/Makefile.am
include %D%/top/Makefile.am

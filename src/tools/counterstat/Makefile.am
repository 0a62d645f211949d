bin_PROGRAMS += counterstat
counterstat_SOURCES = \
	%D%/arguments.c %D%/arguments.h \
	%D%/check_config.c %D%/check_config.h \
	%D%/help.c %D%/help.h \
	%D%/log_control.c %D%/log_control.h \
	%D%/main.c \
	%D%/output.c %D%/output.h \
	%D%/save.c %D%/save.h \
	%D%/scopes.c %D%/scopes.h \
	%D%/watch.c %D%/watch.h
counterstat_CPPFLAGS = $(source_cppflags)
counterstat_CFLAGS = $(source_cflags)
counterstat_LDADD = libtools.la libtranslate.la libexport.la libquery.la libsyntax.la libreader.la \
	$(CYAML_TOOL_LIBS)

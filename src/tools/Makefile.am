bin_PROGRAMS += counterstat
counterstat_SOURCES = \
	%D%/counterstat/arguments.c %D%/counterstat/arguments.h \
	%D%/counterstat/check_config.c %D%/counterstat/check_config.h \
	%D%/counterstat/log_control.c %D%/counterstat/log_control.h \
	%D%/counterstat/main.c \
	%D%/counterstat/watch.c %D%/counterstat/watch.h
counterstat_CPPFLAGS = $(source_cppflags)
counterstat_CFLAGS = $(source_cflags)
counterstat_LDADD = libtranslate.la libexport.la libsyntax.la libreader.la $(CYAML_TOOL_LIBS)

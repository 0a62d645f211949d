noinst_LTLIBRARIES += libtools.la
libtools_la_SOURCES = \
	%D%/launch.c %D%/launch.h \
	%D%/scratch.c %D%/scratch.h \
	%D%/target_list.h \
	%D%/targets.c %D%/targets.h \
	%D%/targets_open.c \
	%D%/twins.c %D%/twins.h \
	%D%/usage.c %D%/usage.h
libtools_la_CPPFLAGS = $(source_cppflags)
libtools_la_CFLAGS = $(source_cflags)

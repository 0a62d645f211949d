noinst_LTLIBRARIES += libexport.la
libexport_la_SOURCES = \
	%D%/csv.c %D%/csv.h \
	%D%/export.h \
	%D%/json.c \
	%D%/text.c
libexport_la_CPPFLAGS = $(source_cppflags)
libexport_la_CFLAGS = $(source_cflags)

noinst_LTLIBRARIES += libexport.la
libexport_la_SOURCES = \
	%D%/export.h \
	%D%/json.c \
	%D%/text.c
libexport_la_CPPFLAGS = $(source_cppflags) $(JANSSON_CFLAGS)
libexport_la_CFLAGS = $(source_cflags)
libexport_la_LIBADD = $(JANSSON_LIBS)

noinst_LTLIBRARIES += libquery.la
libquery_la_SOURCES = \
	%D%/sample.h \
	%D%/select.c %D%/select.h
libquery_la_CPPFLAGS = $(source_cppflags)
libquery_la_CFLAGS = $(source_cflags)

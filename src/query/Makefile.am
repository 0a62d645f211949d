noinst_LTLIBRARIES += libquery.la
libquery_la_SOURCES = \
	%D%/join.c %D%/join.h \
	%D%/measure.c %D%/measure.h \
	%D%/sample.h \
	%D%/select.c %D%/select.h \
	%D%/sum.c %D%/sum.h \
	%D%/tally.c %D%/tally.h
libquery_la_CPPFLAGS = $(source_cppflags)
libquery_la_CFLAGS = $(source_cflags)

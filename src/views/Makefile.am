noinst_LTLIBRARIES += libviews.la
libviews_la_SOURCES = \
	%D%/builtin.c %D%/builtin.h \
	%D%/catalogue.c %D%/catalogue.h \
	%D%/definition.c %D%/definition.h \
	%D%/formula.c %D%/formula.h \
	%D%/view.c %D%/view.h
libviews_la_CPPFLAGS = $(source_cppflags) $(CYAML_CFLAGS)
libviews_la_CFLAGS = $(source_cflags)

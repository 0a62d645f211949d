if BUILD_COUNTERSTAT
noinst_LTLIBRARIES += libviews.la
endif
libviews_la_SOURCES = \
	%D%/builtin.c %D%/builtin.h \
	%D%/catalogue.c %D%/catalogue.h \
	%D%/definition.h \
	%D%/formula.c %D%/formula.h \
	%D%/view.c %D%/view.h
if BUILD_YAML
libviews_la_SOURCES += %D%/definition.c
else
libviews_la_SOURCES += %D%/definition_absent.c
endif
libviews_la_CPPFLAGS = $(source_cppflags) $(CYAML_CFLAGS)
libviews_la_CFLAGS = $(source_cflags)

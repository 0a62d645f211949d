if BUILD_PROFILER
bin_PROGRAMS += tagperf
tagperf_SOURCES = \
	%D%/main.c \
	%D%/one_step.c %D%/one_step.h
tagperf_CPPFLAGS = $(source_cppflags) $(MICROHTTPD_CFLAGS) $(LIBDW_CFLAGS) \
	-DBINDIR='"$(bindir)"' -DLIBDIR='"$(libdir)"'
tagperf_CFLAGS = $(source_cflags)
tagperf_LDADD = libinterchange.la
tagperf_LDADD += libviewer.la libdocuments.la libimport.la libregression.la libtranslate.la $(CYAML_LIBS)
tagperf_LDADD += libsymbols.la libtools.la libanalysis.la libexport.la libquery.la libsyntax.la libreader.la $(MICROHTTPD_LIBS)

include %D%/common/Makefile.am
include %D%/record/Makefile.am
include %D%/views/Makefile.am
include %D%/compare/Makefile.am
include %D%/serve/Makefile.am
endif

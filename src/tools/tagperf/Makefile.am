if HAVE_MICROHTTPD
bin_PROGRAMS += tagperf
tagperf_SOURCES = \
	%D%/address.c %D%/address.h \
	%D%/command.h \
	%D%/http.c %D%/http.h \
	%D%/input.c %D%/input.h \
	%D%/main.c \
	%D%/routes.c %D%/routes.h \
	%D%/scope_trace.c %D%/scope_trace.h \
	%D%/serve.c \
	%D%/served.c %D%/served.h
tagperf_CPPFLAGS = $(source_cppflags) $(MICROHTTPD_CFLAGS)
tagperf_CFLAGS = $(source_cflags)
tagperf_LDADD = libtools.la libexport.la libquery.la libreader.la $(MICROHTTPD_LIBS)
endif

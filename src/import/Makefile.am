# Other compilers' output. Only the program tagperf links it.
if BUILD_PROFILER
noinst_LTLIBRARIES += libimport.la
libimport_la_SOURCES = \
	%D%/import.c %D%/import.h \
	%D%/iso_time.c %D%/iso_time.h \
	%D%/javascript.c %D%/javascript.h \
	%D%/jfr.c %D%/jfr.h \
	%D%/jfr_parents.c %D%/jfr_parents.h \
	%D%/json_items.c %D%/json_items.h \
	%D%/scan.h \
	%D%/v8.c %D%/v8.h \
	%D%/v8_marker.c %D%/v8_marker.h \
	%D%/v8_source.c %D%/v8_source.h
libimport_la_CPPFLAGS = $(source_cppflags) $(JANSSON_CFLAGS)
libimport_la_CFLAGS = $(source_cflags)
libimport_la_LIBADD = $(JANSSON_LIBS)
endif

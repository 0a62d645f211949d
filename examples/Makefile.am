EXTRA_DIST += %D%/orders.js %D%/tagperf.yaml

if HAVE_DUKTAPE
noinst_PROGRAMS += %D%/jsrun
examples_jsrun_SOURCES = %D%/jsrun.c %D%/heap.c %D%/heap.h %D%/natives.c %D%/natives.h
examples_jsrun_CPPFLAGS = $(AM_CPPFLAGS) $(DUKTAPE_CFLAGS)
examples_jsrun_LDADD = libtagperf.la $(DUKTAPE_LIBS)
examples_jsrun_LDFLAGS = -no-install
endif

noinst_LTLIBRARIES += libdocuments.la
libdocuments_la_SOURCES = %D%/document.h
libdocuments_la_CPPFLAGS = $(source_cppflags)
libdocuments_la_CFLAGS = $(source_cflags)

libdocuments_la_SOURCES += %D%/comparison.c %D%/comparison.h
libdocuments_la_SOURCES += %D%/json.c %D%/json.h
libdocuments_la_SOURCES += %D%/tree.h
libdocuments_la_SOURCES += %D%/timeline.c

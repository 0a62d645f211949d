if BUILD_PROFILER
noinst_LTLIBRARIES += libdocuments.la
endif
libdocuments_la_SOURCES = %D%/document.h
libdocuments_la_CPPFLAGS = $(source_cppflags)
libdocuments_la_CFLAGS = $(source_cflags)

libdocuments_la_SOURCES += %D%/comparison.c %D%/comparison.h
libdocuments_la_SOURCES += %D%/compiler.c %D%/compiler.h %D%/phases.c %D%/phases.h
libdocuments_la_SOURCES += %D%/counters.c
libdocuments_la_SOURCES += %D%/decisions.c %D%/decisions.h %D%/inlining.c
libdocuments_la_SOURCES += %D%/source_texts.c %D%/source_texts.h
libdocuments_la_SOURCES += %D%/json.c %D%/json.h
libdocuments_la_SOURCES += \
	%D%/functions.c %D%/functions.h \
	%D%/functions_callers.c %D%/functions_callers.h \
	%D%/functions_percentiles.c %D%/functions_percentiles.h \
	%D%/summary.c \
	%D%/summary_notes.c %D%/summary_notes.h \
	%D%/tree.h \
	%D%/tree_heap.c %D%/tree_heap.h \
	%D%/tree_largest.c \
	%D%/tree_level.c \
	%D%/tree_row.c %D%/tree_row.h
libdocuments_la_SOURCES += %D%/timeline.c

if BUILD_PROFILER
noinst_LTLIBRARIES += libanalysis.la
endif
libanalysis_la_SOURCES = \
	%D%/analysis.c %D%/analysis.h \
	%D%/bottom_up.c %D%/bottom_up.h \
	%D%/filter.c %D%/filter.h \
	%D%/functions.c %D%/functions.h \
	%D%/inlining.c %D%/inlining.h \
	%D%/layout.c \
	%D%/merge.c %D%/merge.h \
	%D%/notes.c %D%/notes.h \
	%D%/numbering.h \
	%D%/order.h \
	%D%/phases.c %D%/phases.h \
	%D%/recording.h \
	%D%/selection.c %D%/selection.h \
	%D%/source_places.c %D%/source_places.h \
	%D%/stages.c %D%/stages.h \
	%D%/timeline.c %D%/timeline.h \
	%D%/timeline_bound.c \
	%D%/titles.c
libanalysis_la_CPPFLAGS = $(source_cppflags)
libanalysis_la_CFLAGS = $(source_cflags)

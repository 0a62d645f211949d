noinst_LTLIBRARIES += libanalysis.la
libanalysis_la_SOURCES = \
	%D%/analysis.h \
	%D%/bottom_up.h \
	%D%/filter.c %D%/filter.h \
	%D%/notes.h \
	%D%/recording.h
libanalysis_la_CPPFLAGS = $(source_cppflags)
libanalysis_la_CFLAGS = $(source_cflags)

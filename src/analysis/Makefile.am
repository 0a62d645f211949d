noinst_LTLIBRARIES += libanalysis.la
libanalysis_la_SOURCES = \
	%D%/recording.h
libanalysis_la_CPPFLAGS = $(source_cppflags)
libanalysis_la_CFLAGS = $(source_cflags)

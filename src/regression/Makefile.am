if BUILD_PROFILER
noinst_LTLIBRARIES += libregression.la
endif
libregression_la_SOURCES = \
	%D%/amount.c %D%/amount.h \
	%D%/budgets.c %D%/budgets.h \
	%D%/comparison.c %D%/comparison.h \
	%D%/diff.c %D%/diff.h \
	%D%/doubts.c %D%/doubts.h \
	%D%/drift.c %D%/drift.h \
	%D%/observation.c %D%/observation.h \
	%D%/ruling.c %D%/ruling.h \
	%D%/series.c %D%/series.h \
	%D%/statistics.c %D%/statistics.h \
	%D%/turns.c %D%/turns.h
libregression_la_CPPFLAGS = $(source_cppflags) $(CYAML_CFLAGS)
libregression_la_CFLAGS = $(source_cflags)
libregression_la_LIBADD = -lm

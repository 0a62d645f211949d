libtagperf_la_SOURCES += \
	%D%/builtin.c %D%/builtin.h \
	%D%/hints.c %D%/hints.h \
	%D%/level.h \
	%D%/selection.c %D%/selection.h \
	%D%/tag.c %D%/tag.h \
	%D%/tagset.c %D%/tagset.h

libtagperf_la_SOURCES += \
	%D%/fork.c %D%/fork.h \
	%D%/lifecycle.c \
	%D%/options.c %D%/options.h \
	%D%/own_snapshot.c \
	%D%/perf_option.c %D%/perf_option.h \
	%D%/report.c %D%/report.h

libtagperf_la_SOURCES += \
	%D%/fast_path.c \
	%D%/histogram.c %D%/histogram.h \
	%D%/label.c %D%/label.h \
	%D%/log_scope.c \
	%D%/scope.c %D%/scope.h \
	%D%/stack.c %D%/stack.h \
	%D%/thread.h \
	%D%/timer.c \
	%D%/tracing.h \
	%D%/tree.c %D%/tree.h

libtagperf_la_SOURCES += \
	%D%/label.c %D%/label.h \
	%D%/log_scope.c \
	%D%/scope.c %D%/scope.h \
	%D%/stack.c %D%/stack.h \
	%D%/timer.c \
	%D%/tree.c %D%/tree.h

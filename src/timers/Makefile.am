libtagperf_la_SOURCES += \
	%D%/call.c %D%/call.h \
	%D%/call_cost.c \
	%D%/call_loss.c \
	%D%/call_filter.c %D%/call_filter.h \
	%D%/call_skip.c \
	%D%/call_stack.c \
	%D%/call_tree.c %D%/call_tree.h \
	%D%/fast_path.c \
	%D%/histogram.c %D%/histogram.h \
	%D%/label.c %D%/label.h \
	%D%/log_scope.c \
	%D%/module.c %D%/module.h \
	%D%/posted.c %D%/posted.h \
	%D%/scope.c %D%/scope.h \
	%D%/site.c %D%/site.h \
	%D%/stack.c %D%/stack.h \
	%D%/thread.h \
	%D%/timeline.c %D%/timeline.h \
	%D%/timer.c \
	%D%/tracer.c %D%/tracer.h %D%/tracing.h \
	%D%/tree.c %D%/tree.h \
	%D%/verdict.c %D%/verdict.h

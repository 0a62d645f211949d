libtagperf_la_SOURCES += \
	%D%/call.c %D%/call.h \
	%D%/call_cost.c \
	%D%/call_filter.c %D%/call_filter.h \
	%D%/call_loss.c \
	%D%/call_skip.c \
	%D%/call_stack.c \
	%D%/call_tree.c %D%/call_tree.h \
	%D%/module.c %D%/module.h \
	%D%/posted.c %D%/posted.h \
	%D%/site.c %D%/site.h \
	%D%/timeline.c %D%/timeline.h \
	%D%/tracer.c %D%/tracer.h \
	%D%/verdict.c %D%/verdict.h

tagperf_SOURCES += \
	%D%/command.h \
	%D%/filter_options.c %D%/filter_options.h \
	%D%/imported.c %D%/imported.h \
	%D%/input.c %D%/input.h \
	%D%/naming.c %D%/naming.h \
	%D%/progress.c %D%/progress.h \
	%D%/scope_trace.c %D%/scope_trace.h

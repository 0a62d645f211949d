libtagperf_la_SOURCES += \
	%D%/counter.c %D%/counter.h \
	%D%/entry.c %D%/entry.h \
	%D%/gauge.c %D%/gauge.h \
	%D%/rejection.c %D%/rejection.h \
	%D%/string_value.c %D%/string_value.h

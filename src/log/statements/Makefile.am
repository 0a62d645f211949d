libtagperf_la_SOURCES += \
	%D%/statement.c %D%/statement.h

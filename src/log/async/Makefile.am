libtagperf_la_SOURCES += \
	%D%/async.c %D%/async.h \
	%D%/background.c %D%/background.h \
	%D%/capture.c %D%/capture.h \
	%D%/drain.c %D%/drain.h \
	%D%/enqueue.c %D%/enqueue.h \
	%D%/kept_lines.c %D%/kept_lines.h \
	%D%/record.c %D%/record.h \
	%D%/ring.c %D%/ring.h \
	%D%/sink.c %D%/sink.h

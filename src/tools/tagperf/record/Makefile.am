tagperf_SOURCES += \
	%D%/append.c %D%/append.h \
	%D%/filter_server.c %D%/filter_server.h \
	%D%/harvest.c %D%/harvest.h \
	%D%/loader.c %D%/loader.h \
	%D%/loader_stages.c %D%/loader_stages.h \
	%D%/preload.c %D%/preload.h \
	%D%/program.c %D%/program.h \
	%D%/read_ahead.c %D%/read_ahead.h \
	%D%/record.c \
	%D%/record_summary.c %D%/record_summary.h \
	%D%/recorder.c %D%/recorder.h \
	%D%/stage_calls.c \
	%D%/stage_merger.h \
	%D%/stage_nodes.c \
	%D%/stage_places.c \
	%D%/stages.c %D%/stages.h

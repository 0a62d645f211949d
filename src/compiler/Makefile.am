libtagperf_la_SOURCES += \
	%D%/dump.c %D%/dump.h \
	%D%/event.h \
	%D%/inlining.c \
	%D%/phase.c \
	%D%/phase_name.c %D%/phase_name.h \
	%D%/recording.c %D%/recording.h

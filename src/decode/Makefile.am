libcommon_la_SOURCES += \
	%D%/compiler.c \
	%D%/decode.c %D%/decode.h \
	%D%/decoder.h \
	%D%/entries.c \
	%D%/histograms.c \
	%D%/journal.c %D%/journal.h \
	%D%/lines.c \
	%D%/stacks.c \
	%D%/threads.c \
	%D%/timeline.c \
	%D%/trace.c \
	%D%/trace_decoder.h \
	%D%/trace_sites.c \
	%D%/trace_stacks.c \
	%D%/tree.c

libcommon_la_SOURCES += \
	%D%/decode.c %D%/decode.h \
	%D%/decoder.h \
	%D%/decode_entries.c \
	%D%/decode_histograms.c \
	%D%/decode_stacks.c \
	%D%/decode_tree.c \
	%D%/histogram.c %D%/histogram.h \
	%D%/json.c %D%/json.h \
	%D%/model.c %D%/model.h \
	%D%/quantity.c %D%/quantity.h \
	%D%/table.c %D%/table.h

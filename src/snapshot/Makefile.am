libcommon_la_SOURCES += \
	%D%/array.h \
	%D%/call_order.c %D%/call_order.h \
	%D%/compiler_builder.c %D%/compiler_builder.h \
	%D%/compiler_draft.h \
	%D%/compiler_events.h \
	%D%/compiler_resolve.c \
	%D%/crc32.c %D%/crc32.h \
	%D%/histogram.c %D%/histogram.h \
	%D%/hsperfdata_format.h \
	%D%/json.c %D%/json.h \
	%D%/map.c %D%/map.h \
	%D%/model.c %D%/model.h \
	%D%/profile_format.h \
	%D%/quantity.c %D%/quantity.h \
	%D%/sort.c %D%/sort.h \
	%D%/table.c %D%/table.h \
	%D%/threads.c %D%/threads.h \
	%D%/trace.h

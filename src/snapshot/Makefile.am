libcommon_la_SOURCES += \
	%D%/array.h \
	%D%/call_order.c %D%/call_order.h \
	%D%/compiler_builder.c %D%/compiler_builder.h \
	%D%/compiler_draft.h \
	%D%/compiler_events.h \
	%D%/compiler_resolve.c \
	%D%/crc32.c %D%/crc32.h \
	%D%/decode.c %D%/decode.h \
	%D%/decoder.h \
	%D%/decode_compiler.c \
	%D%/decode_entries.c \
	%D%/decode_histograms.c \
	%D%/decode_journal.c %D%/decode_journal.h \
	%D%/decode_lines.c \
	%D%/decode_stacks.c \
	%D%/decode_threads.c \
	%D%/decode_timeline.c \
	%D%/decode_trace.c %D%/trace_decoder.h \
	%D%/decode_trace_sites.c \
	%D%/decode_trace_stacks.c \
	%D%/decode_tree.c \
	%D%/histogram.c %D%/histogram.h \
	%D%/hsperfdata_format.h \
	%D%/json.c %D%/json.h \
	%D%/map.c %D%/map.h \
	%D%/model.c %D%/model.h \
	%D%/profile.c %D%/profile.h \
	%D%/profile_compiler.c \
	%D%/profile_format.h \
	%D%/profile_sections.c \
	%D%/profile_trace.c \
	%D%/put.c %D%/put.h \
	%D%/quantity.c %D%/quantity.h \
	%D%/sort.c %D%/sort.h \
	%D%/table.c %D%/table.h \
	%D%/threads.c %D%/threads.h \
	%D%/trace.h

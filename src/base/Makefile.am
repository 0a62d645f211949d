libcommon_la_SOURCES += \
	%D%/buckets.h \
	%D%/buffer.c %D%/buffer.h \
	%D%/clock.c %D%/clock.h \
	%D%/compiler.h \
	%D%/descriptor.c %D%/descriptor.h \
	%D%/filter_format.h \
	%D%/format.h %D%/trace_format.h \
	%D%/identity.c %D%/identity.h \
	%D%/journal_format.h %D%/compiler_format.h \
	%D%/json.c %D%/json.h \
	%D%/leftover.c %D%/leftover.h \
	%D%/memory_stream.c %D%/memory_stream.h \
	%D%/name.c %D%/name.h \
	%D%/replace.c %D%/replace.h \
	%D%/retry.h \
	%D%/span.c %D%/span.h \
	%D%/text.c %D%/text.h \
	%D%/write.c %D%/write.h

libtagperf_la_SOURCES += \
	%D%/arena.c %D%/arena.h \
	%D%/guard.h \
	%D%/hooks.h \
	%D%/journal.c %D%/journal.h \
	%D%/lock.c %D%/lock.h \
	%D%/region.c %D%/region.h \
	%D%/region_copy.c %D%/region_copy.h \
	%D%/region_directory.c %D%/region_directory.h \
	%D%/region_file.c %D%/region_file.h \
	%D%/region_fork.c \
	%D%/region_memory.c \
	%D%/region_sharing.c \
	%D%/region_state.h \
	%D%/table.c %D%/table.h \
	%D%/thread_pool.c %D%/thread_pool.h

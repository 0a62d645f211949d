libtagperf_la_SOURCES += \
	%D%/batch.c \
	%D%/compose.c %D%/compose.h \
	%D%/hexdump.c \
	%D%/limit.c %D%/limit.h \
	%D%/line.c %D%/line.h \
	%D%/send.h \
	%D%/site_statement.c %D%/site_statement.h \
	%D%/statement.c %D%/statement.h \
	%D%/stream.c \
	%D%/words.c

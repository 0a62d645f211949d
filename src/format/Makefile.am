format_sources = \
	%D%/convert.c %D%/convert.h \
	%D%/floats.c %D%/floats.h \
	%D%/format.h \
	%D%/integers.c %D%/integers.h \
	%D%/parse.c \
	%D%/piece.c %D%/piece.h \
	%D%/render.c \
	%D%/sink.c %D%/sink.h \
	%D%/steps.h

libtagperf_la_SOURCES += $(format_sources)

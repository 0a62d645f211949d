tagperf_SOURCES += \
	%D%/compiler_print.c %D%/compiler_print.h \
	%D%/excerpt.c %D%/excerpt.h \
	%D%/export.c \
	%D%/inlining.c \
	%D%/inlining_print.c %D%/inlining_print.h \
	%D%/phases.c \
	%D%/replay.c %D%/replay.h \
	%D%/report.c \
	%D%/tree.c \
	%D%/tree_rows.c %D%/tree_rows.h \
	%D%/view.c %D%/view.h \
	%D%/view_print.c %D%/view_print.h

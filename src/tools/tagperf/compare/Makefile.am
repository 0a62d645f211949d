tagperf_SOURCES += \
	%D%/check.c \
	%D%/diff.c \
	%D%/diff_print.c %D%/diff_print.h \
	%D%/figure_text.c %D%/figure_text.h

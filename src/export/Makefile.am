noinst_LTLIBRARIES += libexport.la
libexport_la_SOURCES = \
	%D%/csv.c %D%/csv.h \
	%D%/csv_counters.c \
	%D%/export.h \
	%D%/hsperfdata.c \
	%D%/json.c \
	%D%/prometheus.c \
	%D%/prometheus_name.c %D%/prometheus_name.h \
	%D%/prometheus_process.c %D%/prometheus_process.h \
	%D%/prometheus_text.c %D%/prometheus_text.h \
	%D%/stacks.c \
	%D%/text.c
libexport_la_CPPFLAGS = $(source_cppflags)
libexport_la_CFLAGS = $(source_cflags)

libtagperf_la_SOURCES += \
	%D%/fork.c %D%/fork.h \
	%D%/lifecycle.c \
	%D%/option_check.c %D%/option_check.h \
	%D%/options.c %D%/options.h \
	%D%/own_snapshot.c %D%/own_snapshot.h \
	%D%/perf_option.c %D%/perf_option.h \
	%D%/perf_settings.c %D%/perf_settings.h \
	%D%/report.c %D%/report.h \
	%D%/save.c %D%/save.h \
	%D%/version.c

# The parsers alone, for the tools: they check options, and must not start the core.
noinst_LTLIBRARIES += libsyntax.la
libsyntax_la_SOURCES = \
	src/base/arena.c \
	src/base/table.c \
	src/log/config/command.c \
	src/log/config/request.c \
	src/log/outputs/calendar.c \
	src/log/outputs/decorators.c \
	src/log/outputs/settings.c \
	src/log/outputs/target.c \
	src/log/tags/hints.c \
	src/log/tags/selection.c \
	src/log/tags/tag.c \
	src/log/tags/tagset.c \
	%D%/option_check.c \
	%D%/perf_settings.c
libsyntax_la_CPPFLAGS = $(source_cppflags)
libsyntax_la_CFLAGS = $(source_cflags)

if BUILD_PROFILER
bin_PROGRAMS += tagperf
tagperf_SOURCES = \
	%D%/append.c %D%/append.h \
	%D%/check.c \
	%D%/command.h \
	%D%/compiler_print.c %D%/compiler_print.h \
	%D%/diff.c \
	%D%/diff_print.c %D%/diff_print.h \
	%D%/excerpt.c %D%/excerpt.h \
	%D%/export.c \
	%D%/figure_text.c %D%/figure_text.h \
	%D%/filter_options.c %D%/filter_options.h \
	%D%/filter_server.c %D%/filter_server.h \
	%D%/harvest.c %D%/harvest.h \
	%D%/imported.c %D%/imported.h \
	%D%/inlining.c \
	%D%/inlining_print.c %D%/inlining_print.h \
	%D%/input.c %D%/input.h \
	%D%/loader.c %D%/loader.h \
	%D%/loader_stages.c %D%/loader_stages.h \
	%D%/main.c \
	%D%/naming.c %D%/naming.h \
	%D%/one_step.c %D%/one_step.h \
	%D%/phases.c \
	%D%/preload.c %D%/preload.h \
	%D%/program.c %D%/program.h \
	%D%/progress.c %D%/progress.h \
	%D%/read_ahead.c %D%/read_ahead.h \
	%D%/record.c \
	%D%/record_summary.c %D%/record_summary.h \
	%D%/recorder.c %D%/recorder.h \
	%D%/replay.c %D%/replay.h \
	%D%/report.c \
	%D%/scope_trace.c %D%/scope_trace.h \
	%D%/serve/address.c %D%/serve/address.h \
	%D%/serve/api.c %D%/serve/api.h \
	%D%/serve/catalogue.c %D%/serve/catalogue.h \
	%D%/serve/clients.c %D%/serve/clients.h \
	%D%/serve/hosts.c %D%/serve/hosts.h \
	%D%/serve/http.c %D%/serve/http.h \
	%D%/serve/metrics.c %D%/serve/metrics.h \
	%D%/serve/origin.c %D%/serve/origin.h \
	%D%/serve/request.c %D%/serve/request.h \
	%D%/serve/routes.c %D%/serve/routes.h \
	%D%/serve/sample.c %D%/serve/sample.h \
	%D%/serve/serve.c \
	%D%/serve/store.c %D%/serve/store.h \
	%D%/stage_calls.c \
	%D%/stage_merger.h \
	%D%/stage_nodes.c \
	%D%/stage_places.c \
	%D%/stages.c %D%/stages.h \
	%D%/tree.c \
	%D%/tree_rows.c %D%/tree_rows.h \
	%D%/view.c %D%/view.h \
	%D%/view_print.c %D%/view_print.h
tagperf_CPPFLAGS = $(source_cppflags) $(MICROHTTPD_CFLAGS) $(LIBDW_CFLAGS) \
	-DBINDIR='"$(bindir)"' -DLIBDIR='"$(libdir)"'
tagperf_CFLAGS = $(source_cflags)
tagperf_LDADD = libinterchange.la
tagperf_LDADD += libviewer.la libdocuments.la libimport.la libregression.la libtranslate.la $(CYAML_LIBS)
tagperf_LDADD += libsymbols.la libtools.la libanalysis.la libexport.la libquery.la libsyntax.la libreader.la $(MICROHTTPD_LIBS)
endif

# Only "make bench" builds these. They link the shared library, as users do, and -no-install
# keeps libtool's wrapper script out of the measurements.
bench_programs = %D%/bench %D%/programs/start-empty %D%/programs/start-tagperf \
	%D%/programs/start-searching %D%/programs/memory %D%/programs/memory-disabled \
	%D%/programs/log-bare %D%/programs/log-tagperf %D%/programs/log-tagperf-many \
	%D%/programs/cost-of %D%/programs/published
EXTRA_DIST += %D%/programs/Idle.java %D%/programs/engine.c %D%/ranking.sh
EXTRA_DIST += %D%/programs/million.c %D%/viewer/driver.js %D%/viewer/timings.js

# NDEBUG takes the assertions out of the peers' headers, as their release builds do.
bench_cppflags = $(source_cppflags) -I$(top_srcdir)/%D% -DNDEBUG

bench_bench_SOURCES = \
	%D%/chart.c %D%/chart.h \
	%D%/clock_reads.c %D%/clock_reads.h \
	%D%/contender.c %D%/contender.h \
	%D%/cost.c %D%/cost.h \
	%D%/files.c %D%/files.h \
	%D%/log_check.c %D%/log_check.h \
	%D%/main.c \
	%D%/measure.c %D%/measure.h \
	%D%/process.c %D%/process.h \
	%D%/selection.c %D%/selection.h \
	%D%/table.c %D%/table.h \
	%D%/two_threads.c %D%/two_threads.h \
	%D%/peers/mmv.h %D%/peers/quill.h %D%/peers/spdlog.h \
	%D%/rows/code_size.c \
	%D%/rows/counter.c \
	%D%/rows/log_latency.c \
	%D%/rows/log_throughput.c \
	%D%/rows/memory.c \
	%D%/rows/muted_log.c \
	%D%/rows/one_sample.c \
	%D%/rows/reading.c \
	%D%/rows/rows.h \
	%D%/rows/scope.c \
	%D%/rows/startup.c \
	%D%/rows/tracing.c \
	%D%/rows/viewer.c
bench_bench_CPPFLAGS = $(bench_cppflags) $(SPDLOG_CFLAGS) $(QUILL_CFLAGS) \
	-DPROGRAMS_DIR='"$(abs_top_builddir)/%D%/programs"' \
	-DSOURCES_DIR='"$(abs_top_srcdir)/%D%/programs"' \
	-DCOUNTERSTAT='"$(abs_top_builddir)/counterstat"' -DJAVA='"$(JAVA_PATH)"' -DJSTAT='"$(JSTAT_PATH)"' \
	-DTAGPERF_PROGRAM='"$(abs_top_builddir)/tagperf"' -DUFTRACE='"$(UFTRACE_PATH)"' -DLODASH='"$(LODASH)"' \
	-DNODE='"$(NODE_PROGRAM)"' -DCHROMIUM='"$(CHROMIUM_PROGRAM)"' \
	-DVIEWER_DRIVER='"$(abs_top_srcdir)/%D%/viewer/driver.js"'
bench_bench_LDADD = libtagperf.la libtagperf-reader.la libcommon.la $(SPDLOG_LIBS) $(MMV_LIBS) -lm
bench_bench_LDFLAGS = -no-install

bench_programs_start_empty_SOURCES = %D%/programs/start_empty.c

# As empty, but with the run path that libtool gives a program which is not installed.
bench_programs_start_searching_SOURCES = %D%/programs/start_empty.c
bench_programs_start_searching_LDFLAGS = -no-install -Wl,-rpath,$(abs_top_builddir)/.libs

bench_programs_start_tagperf_SOURCES = %D%/programs/start_tagperf.c
bench_programs_start_tagperf_LDADD = libtagperf.la
bench_programs_start_tagperf_LDFLAGS = -no-install

bench_programs_memory_SOURCES = %D%/programs/memory.c
bench_programs_memory_LDADD = libtagperf.la
bench_programs_memory_LDFLAGS = -no-install

bench_programs_memory_disabled_SOURCES = %D%/programs/memory.c
bench_programs_memory_disabled_CPPFLAGS = $(AM_CPPFLAGS) -DTGP_DISABLE

bench_programs_cost_of_SOURCES = %D%/programs/cost_of.c
bench_programs_cost_of_CPPFLAGS = $(bench_cppflags)

bench_programs_published_SOURCES = %D%/programs/published.c
bench_programs_published_CPPFLAGS = $(bench_cppflags)
bench_programs_published_LDADD = libtagperf.la
bench_programs_published_LDFLAGS = -no-install

# A logger has two programs, which differ only in how many statements they hold.
bench_driver = %D%/loggers/driver.c %D%/loggers/line.h %D%/loggers/logger.h \
	%D%/loggers/protocol.h %D%/loggers/sites.h

bench_programs_log_bare_SOURCES = $(bench_driver) %D%/loggers/bare.c
bench_programs_log_bare_CPPFLAGS = $(bench_cppflags)

bench_programs_log_tagperf_SOURCES = $(bench_driver) %D%/loggers/tagperf.c \
	%D%/loggers/tagperf_sites.c %D%/loggers/with_tagperf.h
bench_programs_log_tagperf_CPPFLAGS = $(bench_cppflags)
bench_programs_log_tagperf_LDADD = libtagperf.la
bench_programs_log_tagperf_LDFLAGS = -no-install
bench_programs_log_tagperf_many_SOURCES = $(bench_programs_log_tagperf_SOURCES)
bench_programs_log_tagperf_many_CPPFLAGS = $(bench_cppflags) -DWITH_MANY_SITES
bench_programs_log_tagperf_many_LDADD = libtagperf.la
bench_programs_log_tagperf_many_LDFLAGS = -no-install

if HAVE_QUILL
bench_bench_SOURCES += %D%/peers/quill.cpp
bench_programs += %D%/programs/log-quill %D%/programs/log-quill-many
# An archive, so that its backend, which is slow to compile, is compiled once.
EXTRA_LIBRARIES = %D%/libquill.a
CLEANFILES += %D%/libquill.a
bench_libquill_a_SOURCES = %D%/loggers/quill.cpp %D%/loggers/with_quill.h
bench_libquill_a_CPPFLAGS = $(bench_cppflags) $(QUILL_CFLAGS)
bench_programs_log_quill_SOURCES = $(bench_driver) %D%/loggers/quill_sites.cpp
bench_programs_log_quill_CPPFLAGS = $(bench_cppflags) $(QUILL_CFLAGS)
bench_programs_log_quill_LDADD = %D%/libquill.a
bench_programs_log_quill_many_SOURCES = $(bench_programs_log_quill_SOURCES)
bench_programs_log_quill_many_CPPFLAGS = $(bench_cppflags) $(QUILL_CFLAGS) -DWITH_MANY_SITES
bench_programs_log_quill_many_LDADD = %D%/libquill.a
endif

if HAVE_SPDLOG
bench_bench_SOURCES += %D%/peers/spdlog.cpp
bench_programs += %D%/programs/start-spdlog %D%/programs/log-spdlog %D%/programs/log-spdlog-many
bench_programs_log_spdlog_SOURCES = $(bench_driver) %D%/loggers/spdlog.cpp \
	%D%/loggers/spdlog_sites.cpp %D%/loggers/with_spdlog.h
bench_programs_log_spdlog_CPPFLAGS = $(bench_cppflags) $(SPDLOG_CFLAGS)
bench_programs_log_spdlog_LDADD = $(SPDLOG_LIBS)
bench_programs_log_spdlog_many_SOURCES = $(bench_programs_log_spdlog_SOURCES)
bench_programs_log_spdlog_many_CPPFLAGS = $(bench_cppflags) $(SPDLOG_CFLAGS) -DWITH_MANY_SITES
bench_programs_log_spdlog_many_LDADD = $(SPDLOG_LIBS)
bench_programs_start_spdlog_SOURCES = %D%/programs/start_spdlog.cpp
bench_programs_start_spdlog_CPPFLAGS = $(AM_CPPFLAGS) $(SPDLOG_CFLAGS)
bench_programs_start_spdlog_LDADD = $(SPDLOG_LIBS)
endif

if HAVE_MMV
bench_bench_SOURCES += %D%/peers/mmv.c
bench_programs += %D%/programs/start-mmv
bench_programs_start_mmv_SOURCES = %D%/programs/start_mmv.c
bench_programs_start_mmv_LDADD = $(MMV_LIBS)
endif

# The engine is not ours, so it is spared our warnings.
engine_sources = $(top_srcdir)/%D%/programs/engine.c $(DUKTAPE_SOURCE)
link_engine = $(CC) -O2 -g -I"$$(dirname '$(DUKTAPE_SOURCE)')" -o $@ $(engine_sources) -lm
CLEANFILES += %D%/programs/engine %D%/programs/engine-pg %D%/programs/engine-traced

%D%/programs/engine: $(engine_sources)
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(link_engine) -no-pie
%D%/programs/engine-pg: $(engine_sources)
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(link_engine) -pg
%D%/programs/engine-traced: $(engine_sources)
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(link_engine) -finstrument-functions

CLEANFILES += %D%/programs/million
%D%/programs/million: $(top_srcdir)/%D%/programs/million.c
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && \
	$(CC) -g -finstrument-functions -o $@ $(top_srcdir)/%D%/programs/million.c

bench_recording = tagperf$(EXEEXT) libtagperf-instrument.la libtagperf-audit.la \
	%D%/programs/engine-traced
if HAVE_UFTRACE
bench_tracing = $(bench_recording) %D%/programs/engine-pg
endif
if HAVE_BROWSER
bench_viewing = $(bench_recording) %D%/programs/million
endif

EXTRA_PROGRAMS += $(bench_programs)
CLEANFILES += $(bench_programs)

.PHONY: bench bench-programs
bench-programs: $(bench_programs) counterstat$(EXEEXT) $(bench_tracing) $(bench_viewing)
bench: bench-programs
	@%D%/bench $(BENCH_FLAGS)

# Only "make bench" builds these. They link the shared library, as users do, and -no-install
# keeps libtool's wrapper script out of the measurements.
bench_programs = %D%/bench %D%/programs/start-empty %D%/programs/start-tagperf \
	%D%/programs/start-searching %D%/programs/memory %D%/programs/memory-disabled

bench_bench_SOURCES = \
	%D%/main.c \
	%D%/measure.c %D%/measure.h \
	%D%/process.c %D%/process.h \
	%D%/table.c %D%/table.h \
	%D%/two_threads.c %D%/two_threads.h \
	%D%/peers/mmv.h %D%/peers/spdlog.h \
	%D%/rows/counter.c \
	%D%/rows/memory.c \
	%D%/rows/muted_log.c \
	%D%/rows/rows.h \
	%D%/rows/scope.c \
	%D%/rows/startup.c
bench_bench_CPPFLAGS = $(source_cppflags) -I$(top_srcdir)/%D% $(SPDLOG_CFLAGS) \
	-DPROGRAMS_DIR='"$(abs_top_builddir)/%D%/programs"'
bench_bench_LDADD = libtagperf.la libcommon.la $(SPDLOG_LIBS) $(MMV_LIBS)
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

if HAVE_SPDLOG
bench_bench_SOURCES += %D%/peers/spdlog.cpp
bench_programs += %D%/programs/start-spdlog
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

EXTRA_PROGRAMS += $(bench_programs)
CLEANFILES += $(bench_programs)

.PHONY: bench bench-programs
bench-programs: $(bench_programs)
bench: bench-programs
	@%D%/bench $(BENCH_FLAGS)

lib_LTLIBRARIES += libtagperf.la
pkgconfig_DATA += %D%/tagperf.pc
EXTRA_DIST += %D%/libtagperf.map

libtagperf_la_SOURCES =
libtagperf_la_CPPFLAGS = $(source_cppflags)
libtagperf_la_CFLAGS = $(source_cflags)
libtagperf_la_LIBADD = libcommon.la
# nodelete: thread destructors and bound sites outlive the plugin that loaded the library.
libtagperf_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,nodelete -Wl,-Bsymbolic-functions \
	-Wl,--sort-section=alignment \
	-Wl,--version-script=$(top_srcdir)/%D%/libtagperf.map
EXTRA_libtagperf_la_DEPENDENCIES = %D%/libtagperf.map

# What the core and the reader both contain. It starts nothing, so reading a process does not
# make the reader a writer.
noinst_LTLIBRARIES += libcommon.la
libcommon_la_SOURCES =
libcommon_la_CPPFLAGS = $(source_cppflags)
libcommon_la_CFLAGS = $(source_cflags)

include %D%/base/Makefile.am
include %D%/format/Makefile.am
include %D%/log/Makefile.am
include %D%/counters/Makefile.am
include %D%/timers/Makefile.am
include %D%/tracing/Makefile.am
include %D%/compiler/Makefile.am
include %D%/snapshot/Makefile.am
include %D%/decode/Makefile.am
include %D%/profile/Makefile.am
include %D%/runtime/Makefile.am
include %D%/instrument/Makefile.am
include %D%/audit/Makefile.am
include %D%/yaml/Makefile.am
include %D%/reader/Makefile.am
include %D%/query/Makefile.am
include %D%/analysis/Makefile.am
include %D%/regression/Makefile.am
include %D%/import/Makefile.am
include %D%/symbols/Makefile.am
include %D%/views/Makefile.am
include %D%/export/Makefile.am
include %D%/interchange/Makefile.am
include %D%/documents/Makefile.am
include %D%/viewer/Makefile.am
include %D%/tools/Makefile.am

# The tools link this directly, which spares them loading a library at every start.
noinst_LTLIBRARIES += libreader.la
libreader_la_SOURCES = \
	%D%/error.c %D%/error.h \
	%D%/hsperfdata.c %D%/hsperfdata.h \
	%D%/hsperfdata_meaning.c \
	%D%/jvm.c %D%/jvm.h \
	%D%/jvm_source.c \
	%D%/locate.c %D%/locate.h \
	%D%/profile_compiler.c %D%/profile_compiler.h \
	%D%/profile_items.h \
	%D%/profile_sections.c %D%/profile_sections.h \
	%D%/profile_source.c \
	%D%/profile_trace.c %D%/profile_trace.h \
	%D%/reader.c \
	%D%/region_clock.c %D%/region_clock.h \
	%D%/region_header.c %D%/region_header.h \
	%D%/region_image.c %D%/region_image.h \
	%D%/region_source.c \
	%D%/request.c %D%/request.h \
	%D%/source.h \
	%D%/take.c %D%/take.h \
	%D%/traced.h
libreader_la_CPPFLAGS = $(source_cppflags)
libreader_la_CFLAGS = $(source_cflags)
libreader_la_LIBADD = libcommon.la

lib_LTLIBRARIES += libtagperf-reader.la
pkgconfig_DATA += %D%/tagperf-reader.pc
EXTRA_DIST += %D%/libtagperf-reader.map

libtagperf_reader_la_SOURCES =
libtagperf_reader_la_LIBADD = libreader.la
libtagperf_reader_la_LDFLAGS = -version-info 0:0:0 \
	-Wl,--version-script=$(top_srcdir)/%D%/libtagperf-reader.map
EXTRA_libtagperf_reader_la_DEPENDENCIES = %D%/libtagperf-reader.map

if BUILD_INSTRUMENT
lib_LTLIBRARIES += libtagperf-instrument.la
pkgconfig_DATA += %D%/tagperf-instrument.pc
endif

libtagperf_instrument_la_SOURCES = %D%/hooks.c %D%/interpose.h
libtagperf_instrument_la_CPPFLAGS = $(source_cppflags)
libtagperf_instrument_la_CFLAGS = $(source_cflags) -fno-plt
libtagperf_instrument_la_LIBADD = libtagperf.la
# No version script: a program may have been linked against the empty hooks of libc.
libtagperf_instrument_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,nodelete

# These stand before other libraries' functions. In a static link they would replace them, and have
# nothing to call. So they go in by a linker flag, which libtool does not apply to the archive.
if BUILD_INSTRUMENT
noinst_LTLIBRARIES += libinterposers.la
endif
libinterposers_la_SOURCES = %D%/jump.c %D%/unload.c
libinterposers_la_CPPFLAGS = $(libtagperf_instrument_la_CPPFLAGS)
libinterposers_la_CFLAGS = $(libtagperf_instrument_la_CFLAGS)
EXTRA_libtagperf_instrument_la_DEPENDENCIES = libinterposers.la
libtagperf_instrument_la_LDFLAGS += -Wl,--whole-archive,.libs/libinterposers.a,--no-whole-archive

include %D%/pg/Makefile.am

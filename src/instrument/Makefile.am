lib_LTLIBRARIES += libtagperf-instrument.la
pkgconfig_DATA += %D%/tagperf-instrument.pc

libtagperf_instrument_la_SOURCES = \
	%D%/hooks.c \
	%D%/interpose.h \
	%D%/jump.c \
	%D%/unload.c
libtagperf_instrument_la_CPPFLAGS = $(source_cppflags)
libtagperf_instrument_la_CFLAGS = $(source_cflags) -fno-plt
libtagperf_instrument_la_LIBADD = libtagperf.la
# No version script: a program may have been linked against the empty hooks of libc.
libtagperf_instrument_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,nodelete

include %D%/pg/Makefile.am

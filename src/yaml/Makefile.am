# From a file to options. counterstat links this too, so it must not start the core.
noinst_LTLIBRARIES += libtranslate.la
libtranslate_la_SOURCES = %D%/fault.c %D%/fault.h
if BUILD_YAML
libtranslate_la_SOURCES += \
	%D%/document.c %D%/document.h \
	%D%/input.c %D%/input.h \
	%D%/keys.c %D%/keys.h \
	%D%/options.c %D%/options.h \
	%D%/outputs.c %D%/outputs.h \
	%D%/shape.c %D%/shape.h \
	%D%/spell.c %D%/spell.h \
	%D%/survey.c %D%/survey.h \
	%D%/syntax_error.c %D%/syntax_error.h \
	%D%/translate.c %D%/translate.h
else
libtranslate_la_SOURCES += %D%/absent.c %D%/absent.h
endif
libtranslate_la_CPPFLAGS = $(source_cppflags) $(CYAML_CFLAGS)
libtranslate_la_CFLAGS = $(source_cflags)

if BUILD_YAML
lib_LTLIBRARIES += libtagperf-yaml.la
pkgconfig_DATA += %D%/tagperf-yaml.pc
endif
EXTRA_DIST += %D%/libtagperf-yaml.map

libtagperf_yaml_la_SOURCES = \
	%D%/load.c \
	%D%/loaded.c %D%/loaded.h
libtagperf_yaml_la_CPPFLAGS = $(source_cppflags)
libtagperf_yaml_la_CFLAGS = $(source_cflags)
libtagperf_yaml_la_LIBADD = libtranslate.la libcommon.la libtagperf.la $(CYAML_LIBS)
# nodelete: the core keeps the address of tgp_yaml_load(), and the loaded files are remembered here.
libtagperf_yaml_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,nodelete \
	-Wl,--version-script=$(top_srcdir)/%D%/libtagperf-yaml.map
EXTRA_libtagperf_yaml_la_DEPENDENCIES = %D%/libtagperf-yaml.map

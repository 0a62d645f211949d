# "make check" compiles the targets, so that they cannot rot. Only clang links them: see scripts/fuzz.
if BUILD_PROFILER
check_LTLIBRARIES += %D%/libfuzz.la
%C%_libfuzz_la_SOURCES = %D%/fuzz.c %D%/fuzz.h
%C%_libfuzz_la_CPPFLAGS = $(source_cppflags)

check_LTLIBRARIES += %D%/libexercise.la
%C%_libexercise_la_SOURCES = %D%/exercise.c %D%/exercise.h
%C%_libexercise_la_CPPFLAGS = $(source_cppflags) $(JANSSON_CFLAGS)
exercise_ldadd = %D%/libexercise.la %D%/libfuzz.la \
	libinterchange.la libviewer.la libdocuments.la libimport.la \
	libregression.la libanalysis.la libexport.la libquery.la libreader.la

fuzz_programs =
EXTRA_PROGRAMS += $(fuzz_programs)
CLEANFILES += $(fuzz_programs)

check_LTLIBRARIES += %D%/liboptions.la
%C%_liboptions_la_SOURCES = %D%/options_fuzz.c
%C%_liboptions_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/options_fuzz
%C%_options_fuzz_SOURCES =
%C%_options_fuzz_LDADD = %D%/liboptions.la %D%/libfuzz.la libtagperf.la
%C%_options_fuzz_LDFLAGS = -fsanitize=fuzzer

check_LTLIBRARIES += %D%/libformat.la
%C%_libformat_la_SOURCES = %D%/format_fuzz.c
%C%_libformat_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/format_fuzz
%C%_format_fuzz_SOURCES =
%C%_format_fuzz_LDADD = %D%/libformat.la %D%/libfuzz.la tests/format/libcases.la
%C%_format_fuzz_LDFLAGS = -fsanitize=fuzzer

check_LTLIBRARIES += %D%/libformula.la
%C%_libformula_la_SOURCES = %D%/formula_fuzz.c
%C%_libformula_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/formula_fuzz
%C%_formula_fuzz_SOURCES =
%C%_formula_fuzz_LDADD = %D%/libformula.la %D%/libfuzz.la libviews.la libquery.la libcommon.la
%C%_formula_fuzz_LDFLAGS = -fsanitize=fuzzer

check_LTLIBRARIES += %D%/libyaml.la
%C%_libyaml_la_SOURCES = %D%/yaml_fuzz.c
%C%_libyaml_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/yaml_fuzz
%C%_yaml_fuzz_SOURCES =
%C%_yaml_fuzz_LDADD = %D%/libyaml.la %D%/libfuzz.la libviews.la libregression.la libtranslate.la \
	libanalysis.la libquery.la libsyntax.la libcommon.la $(CYAML_LIBS)
%C%_yaml_fuzz_LDFLAGS = -fsanitize=fuzzer

check_LTLIBRARIES += %D%/libhsperfdata.la
%C%_libhsperfdata_la_SOURCES = %D%/hsperfdata_fuzz.c
%C%_libhsperfdata_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/hsperfdata_fuzz
%C%_hsperfdata_fuzz_SOURCES =
%C%_hsperfdata_fuzz_LDADD = %D%/libhsperfdata.la %D%/libfuzz.la libexport.la libquery.la libreader.la
%C%_hsperfdata_fuzz_LDFLAGS = -fsanitize=fuzzer

check_LTLIBRARIES += %D%/libimport.la
%C%_libimport_la_SOURCES = %D%/import_fuzz.c
%C%_libimport_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/import_fuzz
%C%_import_fuzz_SOURCES =
%C%_import_fuzz_LDADD = %D%/libimport.la $(exercise_ldadd)
%C%_import_fuzz_LDFLAGS = -fsanitize=fuzzer

check_LTLIBRARIES += %D%/libprofile.la
%C%_libprofile_la_SOURCES = %D%/profile_fuzz.c %D%/profile_mutator.c %D%/profile_mutator.h
%C%_libprofile_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/profile_fuzz
%C%_profile_fuzz_SOURCES =
%C%_profile_fuzz_LDADD = %D%/libprofile.la tests/profile/libframing.la \
	$(exercise_ldadd)
%C%_profile_fuzz_LDFLAGS = -fsanitize=fuzzer

check_LTLIBRARIES += %D%/libregion.la
%C%_libregion_la_SOURCES = %D%/region_fuzz.c
%C%_libregion_la_CPPFLAGS = $(source_cppflags)
fuzz_programs += %D%/region_fuzz
%C%_region_fuzz_SOURCES =
%C%_region_fuzz_LDADD = %D%/libregion.la $(exercise_ldadd)
%C%_region_fuzz_LDFLAGS = -fsanitize=fuzzer
endif

EXTRA_DIST += %D%/options.dict %D%/seeds

# "make check" compiles the target, so that it cannot rot. Only clang links it: see .ci/run.
check_LTLIBRARIES += %D%/liboptions.la
%C%_liboptions_la_SOURCES = %D%/options_fuzz.c

EXTRA_PROGRAMS += %D%/options_fuzz
%C%_options_fuzz_SOURCES =
%C%_options_fuzz_LDADD = %D%/liboptions.la libtagperf.la
%C%_options_fuzz_LDFLAGS = -fsanitize=fuzzer

CLEANFILES += %D%/options_fuzz
EXTRA_DIST += %D%/options.dict

check_LTLIBRARIES += %D%/libformat.la
%C%_libformat_la_SOURCES = %D%/format_fuzz.c
%C%_libformat_la_CPPFLAGS = $(source_cppflags)

EXTRA_PROGRAMS += %D%/format_fuzz
%C%_format_fuzz_SOURCES =
%C%_format_fuzz_LDADD = %D%/libformat.la tests/format/libcases.la
%C%_format_fuzz_LDFLAGS = -fsanitize=fuzzer

CLEANFILES += %D%/format_fuzz

check_LTLIBRARIES += %D%/libprofile.la
%C%_libprofile_la_SOURCES = %D%/profile_fuzz.c
%C%_libprofile_la_CPPFLAGS = $(source_cppflags)

EXTRA_PROGRAMS += %D%/profile_fuzz
%C%_profile_fuzz_SOURCES =
%C%_profile_fuzz_LDADD = %D%/libprofile.la tests/profile/libframing.la libexport.la libreader.la
%C%_profile_fuzz_LDFLAGS = -fsanitize=fuzzer

CLEANFILES += %D%/profile_fuzz

check_LTLIBRARIES += %D%/libhsperfdata.la
%C%_libhsperfdata_la_SOURCES = %D%/hsperfdata_fuzz.c
%C%_libhsperfdata_la_CPPFLAGS = $(source_cppflags)

EXTRA_PROGRAMS += %D%/hsperfdata_fuzz
%C%_hsperfdata_fuzz_SOURCES =
%C%_hsperfdata_fuzz_LDADD = %D%/libhsperfdata.la libexport.la libquery.la libreader.la
%C%_hsperfdata_fuzz_LDFLAGS = -fsanitize=fuzzer

CLEANFILES += %D%/hsperfdata_fuzz

check_LTLIBRARIES += %D%/libformula.la
%C%_libformula_la_SOURCES = %D%/formula_fuzz.c
%C%_libformula_la_CPPFLAGS = $(source_cppflags)

EXTRA_PROGRAMS += %D%/formula_fuzz
%C%_formula_fuzz_SOURCES =
%C%_formula_fuzz_LDADD = %D%/libformula.la libviews.la libquery.la libcommon.la
%C%_formula_fuzz_LDFLAGS = -fsanitize=fuzzer

CLEANFILES += %D%/formula_fuzz

if BUILD_PROFILER
check_LTLIBRARIES += %D%/libv8.la
%C%_libv8_la_SOURCES = %D%/v8_fuzz.c
%C%_libv8_la_CPPFLAGS = $(source_cppflags)

EXTRA_PROGRAMS += %D%/v8_fuzz
%C%_v8_fuzz_SOURCES =
%C%_v8_fuzz_LDADD = %D%/libv8.la libimport.la libcommon.la
%C%_v8_fuzz_LDFLAGS = -fsanitize=fuzzer
endif

CLEANFILES += %D%/v8_fuzz
EXTRA_DIST += %D%/v8.seed

check_LTLIBRARIES += %D%/libregion.la
%C%_libregion_la_SOURCES = %D%/region_fuzz.c
%C%_libregion_la_CPPFLAGS = $(source_cppflags)

EXTRA_PROGRAMS += %D%/region_fuzz
%C%_region_fuzz_SOURCES =
%C%_region_fuzz_LDADD = %D%/libregion.la libanalysis.la libreader.la
%C%_region_fuzz_LDFLAGS = -fsanitize=fuzzer

CLEANFILES += %D%/region_fuzz

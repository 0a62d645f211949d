# These tests build programs against an installed copy, which must not need a sanitizer's runtime.
if !SANITIZED
check_PROGRAMS += %D%/usage_test %D%/build_systems_test
TESTS += %D%/usage_test %D%/build_systems_test
check_DATA = %D%/installed.stamp
endif

%C%_usage_test_SOURCES = %D%/usage_test.c %D%/installed.c %D%/installed.h
%C%_usage_test_LDADD = $(test_ldadd)
%C%_usage_test_LDFLAGS = $(test_ldflags)
%C%_usage_test_CPPFLAGS = $(AM_CPPFLAGS) -DLIB_DIR='"$(libdir)"' -DBIN_DIR='"$(bindir)"' \
	-DPKGCONFIG_DIR='"$(pkgconfigdir)"' -DMAN_DIR='"$(mandir)"'

%C%_build_systems_test_SOURCES = %D%/build_systems_test.c %D%/installed.c %D%/installed.h
%C%_build_systems_test_LDADD = $(test_ldadd)
%C%_build_systems_test_LDFLAGS = $(test_ldflags)
%C%_build_systems_test_CPPFLAGS = $(%C%_usage_test_CPPFLAGS) -DACLOCAL_DIR='"$(aclocaldir)"' \
	-DCMAKE_DIR='"$(cmakedir)"'

EXTRA_DIST += \
	%D%/programs/allocator.c \
	%D%/programs/early_forker.c \
	%D%/programs/everything.c \
	%D%/programs/language.cc \
	%D%/programs/loader.c \
	%D%/programs/plugin.c \
	%D%/programs/watcher.c

%D%/installed.stamp: $(lib_LTLIBRARIES) $(bin_PROGRAMS) $(include_HEADERS) $(pkginclude_HEADERS) \
		$(dist_man_MANS) $(dist_aclocal_DATA) $(cmake_DATA)
	$(AM_V_GEN)rm -rf %D%/installed && $(MKDIR_P) %D% && \
	$(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(abs_builddir)/%D%/installed' >$@.tmp 2>&1 || \
		{ cat $@.tmp; exit 1; }; mv $@.tmp $@

CLEANFILES += %D%/installed.stamp
clean-local:
	rm -rf %D%/installed

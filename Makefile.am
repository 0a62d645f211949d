ACLOCAL_AMFLAGS = -I build-aux/m4 -I m4

# Programs that use tagperf as its users do see only the public headers.
AM_CPPFLAGS = -include config.h -I$(top_srcdir)/include
AM_CFLAGS = -std=gnu11 -pthread $(WARNING_FLAGS)
AM_CXXFLAGS = -std=gnu++17 -pthread $(WARNING_FLAGS)

source_cppflags = $(AM_CPPFLAGS) -I$(top_srcdir)/src
source_cflags = $(AM_CFLAGS) -fvisibility=hidden -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wvla

# The fragments add to these.
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
pkgconfig_DATA =
dist_man_MANS =
TESTS =
CLEANFILES =
EXTRA_DIST = CONTRIBUTING.md LICENSE README.md docs
EXTRA_DIST += .prettierignore .prettierrc.json eslint.config.js tsconfig.json
EXTRA_DIST += package-lock.json package.json

include include/Makefile.am
include src/Makefile.am
include examples/Makefile.am
include bench/Makefile.am
include completion/Makefile.am
include cmake/Makefile.am
include m4/Makefile.am
include scripts/Makefile.am
include man/Makefile.am
include debian/Makefile.am
include tests/install/Makefile.am
include tests/Makefile.am

# The lists of files leave out what belongs to tests that are not built.
dist-hook:
if !CAN_DIST
	@echo "make dist needs the profiler and the tests: see the summary that configure prints." >&2; exit 1
endif

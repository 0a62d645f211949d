AC_PREREQ([2.69])
AC_INIT([tagperf], [0.1.0])
AC_CONFIG_SRCDIR([include/tagperf.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4 m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

# Hooks in the hooks would call themselves without end.
for flag in $CC $CPPFLAGS $CFLAGS $LDFLAGS; do
	AS_CASE([$flag], [-finstrument-functions | -finstrument-functions-after-inlining | -pg | -p],
		[AC_MSG_ERROR([$flag would trace tagperf itself: use --enable-finstrument or --enable-pg])])
done

AC_PROG_CC
AC_PROG_CXX
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AM_PROG_AS
LT_INIT([pic-only])
# libtool would compile each file again, to the same object, for the archive. Told not to, it
# archives the first. Links must not get the tag, or there would be no archive.
AS_IF([test "$enable_shared" = yes],
	[AC_SUBST([AM_LIBTOOLFLAGS], ['$(if $(filter %.lo,$@),--tag=disable-static)'])])
PKG_PROG_PKG_CONFIG([], [:])
PKG_INSTALLDIR

AC_ARG_ENABLE([werror],
	[AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_FLAGS="-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wwrite-strings"
AS_IF([test "$enable_werror" = yes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])
AC_SUBST([WARNING_FLAGS])

AS_CASE([$CFLAGS], [*-fsanitize=*], [sanitized=yes])
AM_CONDITIONAL([SANITIZED], [test "$sanitized" = yes])

# The optional parts. What they lack is named as Debian names it.
TGPI_PART([yaml], [libtagperf-yaml, and YAML files in counterstat],
	[TGPI_NEEDS_MODULES([CYAML], [libcyaml >= 1.3 yaml-0.1], [libcyaml-dev >= 1.3, libyaml-dev])])

TGPI_PART([instrument], [libtagperf-instrument, the function hooks],
	[AC_CHECK_DECL([__GLIBC__], [], [TGPI_LACKS([glibc])])])
# The audit module makes 64-bit system calls, and its namespace cannot hold a sanitizer's runtime.
AS_CASE([$enable_instrument:$host_cpu:$sanitized], [yes:*64*:], [have_audit=yes])
AM_CONDITIONAL([HAVE_AUDIT], [test "$have_audit" = yes])

TGPI_PART([counterstat], [the program counterstat])
TGPI_PART([top], [counterstat --top],
	[TGPI_NEEDS_PART([counterstat])
	 PKG_CHECK_EXISTS([ncursesw], [], [TGPI_LACKS([libncurses-dev])])])

# Loading more libraries would slow every start of counterstat, so it takes their archives.
AC_ARG_ENABLE([static-deps],
	[AS_HELP_STRING([--disable-static-deps], [link counterstat to shared libraries only])])
AS_IF([test "$enable_yaml" = yes],
	[AC_DEFINE([HAVE_YAML], [1], [YAML files can be read.])
	 TGPI_PREFER_ARCHIVES([CYAML_TOOL_LIBS], [cyaml_load_data],
		[$(echo "$CYAML_LIBS" | sed -E 's/-l(c?yaml)/-l:lib\1.a/g')], [$CYAML_LIBS])])
AS_IF([test "$enable_top" = yes],
	[AC_SUBST([NCURSES_CFLAGS], ["$($PKG_CONFIG --cflags-only-I ncursesw) -DNCURSES_WIDECHAR=1"])
	 TGPI_PREFER_ARCHIVES([NCURSES_LIBS], [newterm],
		[$($PKG_CONFIG --static --libs ncursesw | sed -E 's/-l(ncursesw|tinfow?)/-l:lib\1.a/g')],
		[$($PKG_CONFIG --libs ncursesw)])])

PKG_CHECK_MODULES([JANSSON], [jansson >= 2.10], [have_jansson=yes], [have_jansson=no])
AM_CONDITIONAL([HAVE_JANSSON], [test "$have_jansson" = yes])
TGPI_PART([profiler], [the program tagperf],
	[TGPI_NEEDS_PART([yaml])
	 TGPI_NEEDS_PART([instrument])
	 TGPI_NEEDS_MODULES([MICROHTTPD], [libmicrohttpd >= 0.9.71], [libmicrohttpd-dev >= 0.9.71])
	 TGPI_NEEDS_MODULES([LIBDW], [libdw >= 0.175 libelf], [libdw-dev >= 0.175])
	 TGPI_NEEDS_MODULES([PAGE], [zlib nettle >= 3.4], [nettle-dev >= 3.4, zlib1g-dev])
	 TGPI_NEEDS_MODULES([PPROF], [libprotobuf-c >= 1.3 zlib], [libprotobuf-c-dev >= 1.3])
	 test "$have_jansson" = yes || TGPI_LACKS([libjansson-dev >= 2.10])
	 AC_CHECK_PROGS([PROTOC_C], [protoc-c])
	 test -n "$PROTOC_C" || TGPI_LACKS([protobuf-c-compiler])
	 # The demangler is taken from the small archive if possible, so libstdc++ need not be loaded.
	 saved_libs=$LIBS
	 LIBS=
	 AC_SEARCH_LIBS([__cxa_demangle], [supc++ stdc++ c++abi], [], [TGPI_LACKS([g++])])
	 AC_SUBST([DEMANGLE_LIBS], [$LIBS])
	 LIBS=$saved_libs])

TGPI_PART([examples], [the examples, which are not installed],
	[TGPI_NEEDS_MODULES([DUKTAPE], [duktape], [duktape-dev])])
AC_ARG_VAR([LODASH], [path of lodash.js, the example's workload])
AC_MSG_CHECKING([for lodash])
: "${LODASH:=/usr/share/javascript/lodash/lodash.js}"
AS_IF([test -f "$LODASH"], [], [LODASH=])
AC_MSG_RESULT([${LODASH:-no}])
TAGPERF_TRACING
AM_CONDITIONAL([TRACING], [test -n "$TAGPERF_TRACE_CFLAGS"])
AC_ARG_VAR([DUKTAPE_SOURCE], [path of duktape.c, which the example includes if it is traced])
: "${DUKTAPE_SOURCE:=/usr/share/duktape/duktape.c}"
AS_IF([test -z "$TAGPERF_TRACE_CFLAGS"], [],
	[test "$enable_examples" = yes && test -f "$DUKTAPE_SOURCE"], [],
	[AC_MSG_ERROR([tracing the example needs Duktape, and its source at $DUKTAPE_SOURCE])])

# The example of a compiler. LLVM has no pkg-config file, and LLVMRunPasses() came in version 13.
AC_PATH_PROG([LLVM_CONFIG], [llvm-config])
AS_IF([test "$enable_examples" = yes && test -n "$LLVM_CONFIG"],
	[AC_SUBST([LLVM_CFLAGS], ["-isystem $($LLVM_CONFIG --includedir)"])
	 AC_SUBST([LLVM_LIBS], ["$($LLVM_CONFIG --ldflags) $($LLVM_CONFIG --libs)"])
	 saved_libs=$LIBS
	 LIBS="$LLVM_LIBS $LIBS"
	 AC_CHECK_FUNC([LLVMRunPasses],
		[test -f "$($LLVM_CONFIG --includedir)/llvm-c/Core.h" && have_llvm=yes])
	 LIBS=$saved_libs])
AM_CONDITIONAL([HAVE_LLVM], [test "$have_llvm" = yes])

# The tests read processes through counterstat. Without jansson, those that parse JSON are left out.
tgpi_lacking=
TGPI_NEEDS_MODULES([CHECK], [check >= 0.15], [check >= 0.15])
TGPI_NEEDS_PART([counterstat])
AM_CONDITIONAL([HAVE_CHECK], [test -z "$tgpi_lacking"])
AM_CONDITIONAL([CAN_DIST], [test -z "$tgpi_lacking" && test "$enable_profiler" = yes])
TGPI_SUMMARY([make check], [${tgpi_lacking:+no, needs }${tgpi_lacking:-yes}])

# The benchmark's peers. Without one, its rows are skipped.
AC_PATH_PROG([JAVA_PATH], [java])
AC_PATH_PROG([JSTAT_PATH], [jstat])
AC_ARG_WITH([uftrace],
	[AS_HELP_STRING([--with-uftrace], [benchmark against uftrace, which compiles Duktape])])
AS_IF([test "$with_uftrace" = yes], [AC_PATH_PROG([UFTRACE_PATH], [uftrace])])
AM_CONDITIONAL([HAVE_UFTRACE], [test -n "$UFTRACE_PATH"])
AC_ARG_WITH([chromium],
	[AS_HELP_STRING([--with-chromium], [benchmark the viewer, which compiles Duktape])])
AS_IF([test "$with_chromium" = yes], [AC_PATH_PROG([NODE_PROGRAM], [node])])
AS_IF([test -n "$NODE_PROGRAM"], [
	CHROMIUM_PROGRAM=$CHROMIUM
	AC_PATH_PROG([CHROMIUM_PROGRAM], [${CHROMIUM:-chromium}])])
AM_CONDITIONAL([HAVE_BROWSER], [test -n "$CHROMIUM_PROGRAM"])
PKG_CHECK_MODULES([SPDLOG], [spdlog], [have_spdlog=yes], [have_spdlog=no])
AS_IF([test "$have_spdlog" = yes],
	[AC_DEFINE_UNQUOTED([HAVE_SPDLOG], ["$($PKG_CONFIG --modversion spdlog)"],
		[The version of spdlog, if it is installed.])])
AM_CONDITIONAL([HAVE_SPDLOG], [test "$have_spdlog" = yes])
AC_ARG_WITH([quill],
	[AS_HELP_STRING([--with-quill=PREFIX], [benchmark against the quill 7 in PREFIX])],
	[], [with_quill=no])
AS_IF([test "$with_quill" != no],
	[quill_version=$($PKG_CONFIG --modversion "$with_quill/pkgconfig/quill.pc") ||
		AC_MSG_ERROR([there is no pkgconfig/quill.pc in $with_quill])
	 AC_DEFINE_UNQUOTED([HAVE_QUILL], ["$quill_version"], [The version of quill, if it is given.])
	 AC_SUBST([QUILL_CFLAGS], ["-isystem $with_quill/include"])])
AM_CONDITIONAL([HAVE_QUILL], [test "$with_quill" != no])
AC_CHECK_HEADER([pcp/mmv_stats.h],
	[AC_CHECK_LIB([pcp_mmv], [mmv_inc], [have_mmv=yes])], [], [#include <pcp/pmapi.h>])
AS_IF([test "$have_mmv" = yes],
	[AC_DEFINE([HAVE_MMV], [1], [PCP's MMV library is installed.])
	 AC_SUBST([MMV_LIBS], [-lpcp_mmv])])
AM_CONDITIONAL([HAVE_MMV], [test "$have_mmv" = yes])

AC_CONFIG_FILES([Makefile src/tagperf.pc src/reader/tagperf-reader.pc src/yaml/tagperf-yaml.pc
	src/instrument/tagperf-instrument.pc])
AC_OUTPUT

AC_MSG_NOTICE([besides libtagperf and libtagperf-reader, this builds:$tgpi_summary])

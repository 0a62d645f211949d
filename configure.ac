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
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_ARG_ENABLE([werror],
	[AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_FLAGS="-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wwrite-strings"
AS_IF([test "$enable_werror" = yes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])
AC_SUBST([WARNING_FLAGS])

PKG_CHECK_MODULES([CYAML], [libcyaml >= 1.3 yaml-0.1])
# Loading two more libraries would slow every start of counterstat, so it takes their archives.
AC_MSG_CHECKING([for the archives of libcyaml and libyaml])
saved_libs=$LIBS
CYAML_TOOL_LIBS="$($PKG_CONFIG --libs-only-L libcyaml yaml-0.1) -l:libcyaml.a -l:libyaml.a"
LIBS="$CYAML_TOOL_LIBS $LIBS"
AC_LINK_IFELSE([AC_LANG_CALL([], [cyaml_load_data])], [AC_MSG_RESULT([yes])],
	[AC_MSG_RESULT([no]); CYAML_TOOL_LIBS=$CYAML_LIBS])
LIBS=$saved_libs
AC_SUBST([CYAML_TOOL_LIBS])
PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.10], [have_jansson=yes],
	[have_check=no; AC_MSG_NOTICE([jansson is missing, so the program tagperf is left out])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AS_CASE([$CFLAGS], [*-fsanitize=*], [sanitized=yes])
AM_CONDITIONAL([SANITIZED], [test "$sanitized" = yes])

# The audit module makes 64-bit system calls, and its namespace cannot hold a sanitizer's runtime.
AS_CASE([$host_cpu:$sanitized], [*64*:], [have_audit=yes])
AM_CONDITIONAL([HAVE_AUDIT], [test "$have_audit" = yes])

PKG_CHECK_MODULES([MICROHTTPD], [libmicrohttpd >= 0.9.71], [have_microhttpd=yes],
	[AC_MSG_NOTICE([libmicrohttpd is missing, so the program tagperf is left out])])
PKG_CHECK_MODULES([LIBDW], [libdw >= 0.175 libelf],
	[# The demangler is taken from the small archive if possible, so libstdc++ need not be loaded.
	 saved_libs=$LIBS
	 LIBS=
	 AC_SEARCH_LIBS([__cxa_demangle], [supc++ stdc++ c++abi], [have_libdw=yes])
	 AC_SUBST([DEMANGLE_LIBS], [$LIBS])
	 LIBS=$saved_libs], [have_libdw=no])
AS_IF([test "$have_libdw" != yes],
	[AC_MSG_NOTICE([libdw or a C++ library is missing, so the program tagperf is left out])])
AM_CONDITIONAL([HAVE_LIBDW], [test "$have_libdw" = yes])
PKG_CHECK_MODULES([PAGE], [zlib nettle >= 3.4], [have_page=yes],
	[AC_MSG_NOTICE([zlib or nettle is missing, so the program tagperf is left out])])
AC_CHECK_PROGS([PROTOC_C], [protoc-c])
PKG_CHECK_MODULES([PPROF], [libprotobuf-c >= 1.3 zlib], [have_pprof=${PROTOC_C:+yes}],
	[have_pprof=no])
AS_IF([test "$have_pprof" != yes],
	[AC_MSG_NOTICE([protobuf-c or zlib is missing, so the program tagperf is left out])])
AM_CONDITIONAL([BUILD_PROFILER],
	[test "$have_page" = yes && test "$have_pprof" = yes &&
	 test "$have_microhttpd" = yes && test "$have_libdw" = yes && test "$have_jansson" = yes])

# counterstat --top. It takes the archives too, if they are there.
AC_ARG_WITH([ncurses],
	[AS_HELP_STRING([--without-ncurses], [leave out counterstat --top])], [], [with_ncurses=check])
have_ncurses=no
AS_IF([test "$with_ncurses" != no], [PKG_CHECK_EXISTS([ncursesw], [have_ncurses=yes])])
AS_IF([test "$have_ncurses" = yes],
	[AC_DEFINE([HAVE_NCURSES], [1], [counterstat has --top.])
	 AC_SUBST([NCURSES_CFLAGS], ["$($PKG_CONFIG --cflags-only-I ncursesw) -DNCURSES_WIDECHAR=1"])
	 AC_MSG_CHECKING([for the archives of ncursesw])
	 saved_libs=$LIBS
	 NCURSES_LIBS=$($PKG_CONFIG --static --libs ncursesw |
		sed -E 's/-l(ncursesw|tinfow?)/-l:lib\1.a/g')
	 LIBS="$NCURSES_LIBS $LIBS"
	 AC_LINK_IFELSE([AC_LANG_CALL([], [newterm])], [AC_MSG_RESULT([yes])],
		[AC_MSG_RESULT([no]); NCURSES_LIBS=$($PKG_CONFIG --libs ncursesw)])
	 LIBS=$saved_libs
	 AC_SUBST([NCURSES_LIBS])],
	[test "$with_ncurses" = yes], [AC_MSG_ERROR([ncursesw is not installed])],
	[AC_MSG_NOTICE([without ncursesw, counterstat will have no --top])])
AM_CONDITIONAL([HAVE_NCURSES], [test "$have_ncurses" = yes])

# The example. Without these it is left out.
PKG_CHECK_MODULES([DUKTAPE], [duktape], [have_duktape=yes], [have_duktape=no])
AM_CONDITIONAL([HAVE_DUKTAPE], [test "$have_duktape" = yes])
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
	[test "$have_duktape" = yes && test -f "$DUKTAPE_SOURCE"], [],
	[AC_MSG_ERROR([tracing the example needs Duktape, and its source at $DUKTAPE_SOURCE])])

# The example of a compiler. LLVM has no pkg-config file, and LLVMRunPasses() came in version 13.
AC_PATH_PROG([LLVM_CONFIG], [llvm-config])
AS_IF([test -n "$LLVM_CONFIG"],
	[AC_SUBST([LLVM_CFLAGS], ["-isystem $($LLVM_CONFIG --includedir)"])
	 AC_SUBST([LLVM_LIBS], ["$($LLVM_CONFIG --ldflags) $($LLVM_CONFIG --libs)"])
	 saved_libs=$LIBS
	 LIBS="$LLVM_LIBS $LIBS"
	 AC_CHECK_FUNC([LLVMRunPasses],
		[test -f "$($LLVM_CONFIG --includedir)/llvm-c/Core.h" && have_llvm=yes])
	 LIBS=$saved_libs])
AM_CONDITIONAL([HAVE_LLVM], [test "$have_llvm" = yes])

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

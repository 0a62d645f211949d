# tagperf.m4 - switches that build a project for function tracing.    -*- Autoconf -*-
# serial 1
# SPDX-License-Identifier: MIT

# TAGPERF_TRACING
# ---------------
# Add --enable-finstrument[=after-inlining] and --enable-pg. Substitute TAGPERF_TRACE_CFLAGS, which
# is empty unless one of them is given. tagperf need not be installed where configure runs.
AC_DEFUN([TAGPERF_TRACING],
[AC_ARG_ENABLE([finstrument],
	[AS_HELP_STRING([--enable-finstrument@<:@=after-inlining@:>@],
		[build for function tracing, with -finstrument-functions])])
AC_ARG_ENABLE([pg], [AS_HELP_STRING([--enable-pg], [build for function tracing, with -pg])])

AS_CASE([${enable_finstrument-no}],
	[no], [tagperf_hooks=],
	[yes], [tagperf_hooks=-finstrument-functions],
	[after-inlining], [tagperf_hooks=-finstrument-functions-after-inlining],
	[AC_MSG_ERROR([--enable-finstrument takes yes, no or after-inlining, not '$enable_finstrument'])])
AS_CASE([${enable_pg-no}:$tagperf_hooks],
	[no:*], [],
	[yes:], [tagperf_hooks=-pg],
	[yes:*], [AC_MSG_ERROR([give --enable-finstrument or --enable-pg, not both])],
	[AC_MSG_ERROR([--enable-pg takes yes or no, not '$enable_pg'])])

TAGPERF_TRACE_CFLAGS=
AS_IF([test -n "$tagperf_hooks"],
	[AC_MSG_CHECKING([whether the compiler takes $tagperf_hooks])
	 tagperf_saved_flags=$CPPFLAGS
	 CPPFLAGS="$CPPFLAGS $tagperf_hooks"
	 AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes])],
		[AC_MSG_RESULT([no])
		 AC_MSG_ERROR([the compiler refuses $tagperf_hooks; config.log has its reason])])
	 CPPFLAGS=$tagperf_saved_flags
	 TAGPERF_TRACE_CFLAGS="-g $tagperf_hooks"])
AC_SUBST([TAGPERF_TRACE_CFLAGS])
])

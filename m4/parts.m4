# The switches for tagperf's own optional parts. This file is not installed.    -*- Autoconf -*-

# TGPI_PART(NAME, WHAT, CHECKS)
# -----------------------------
# Add --disable-NAME. Without it CHECKS run, and say by TGPI_LACKS what is missing. Set enable_NAME
# to yes or no, set the conditional BUILD_NAME, and add a line to tgpi_summary.
AC_DEFUN([TGPI_PART],
[AC_ARG_ENABLE([$1], [AS_HELP_STRING([--disable-$1], [leave out $2])])
tgpi_lacking=
AS_CASE([${enable_$1-yes}],
	[no], [],
	[yes], [$3],
	[AC_MSG_ERROR([--enable-$1 takes yes or no, not '$enable_$1'])])
AS_CASE([${enable_$1-auto}:$tgpi_lacking],
	[no:], [tgpi_verdict="no (--disable-$1)"],
	[*:], [enable_$1=yes tgpi_verdict=yes],
	[yes:*], [AC_MSG_ERROR([--enable-$1 needs $tgpi_lacking])],
	[enable_$1=no tgpi_verdict="no, needs $tgpi_lacking"])
AM_CONDITIONAL(m4_toupper([BUILD_$1]), [test "$enable_$1" = yes])
TGPI_SUMMARY([$1], [$tgpi_verdict])])

# TGPI_LACKS(WHAT)
AC_DEFUN([TGPI_LACKS], [tgpi_lacking="${tgpi_lacking:+$tgpi_lacking, }$1"])

# TGPI_NEEDS_PART(NAME)
AC_DEFUN([TGPI_NEEDS_PART], [test "$enable_$1" = yes || TGPI_LACKS([--enable-$1])])

# TGPI_NEEDS_MODULES(PREFIX, MODULES, DEBIAN-PACKAGES)
AC_DEFUN([TGPI_NEEDS_MODULES],
[PKG_CHECK_MODULES([$1], [$2], [],
	[AS_IF([test -z "$PKG_CONFIG"], [AS_CASE([$tgpi_lacking], [*pkgconf*], [], [TGPI_LACKS([pkgconf])])])
	 TGPI_LACKS([$3])])])

# TGPI_PREFER_ARCHIVES(VARIABLE, FUNCTION, ARCHIVES, SHARED)
# ----------------------------------------------------------
# Substitute the linker flags ARCHIVES if they are allowed and FUNCTION links, and else SHARED.
AC_DEFUN([TGPI_PREFER_ARCHIVES],
[$1=$4
AS_IF([test "$enable_static_deps" != no],
	[AC_MSG_CHECKING([for $2 in an archive])
	 tgpi_saved_libs=$LIBS
	 tgpi_archives=$3
	 LIBS="$tgpi_archives $LIBS"
	 AC_LINK_IFELSE([AC_LANG_CALL([], [$2])], [AC_MSG_RESULT([yes]); $1=$tgpi_archives],
		[AC_MSG_RESULT([no])])
	 LIBS=$tgpi_saved_libs])
AC_SUBST([$1])])

# TGPI_SUMMARY(NAME, VERDICT)
AC_DEFUN([TGPI_SUMMARY], [tgpi_summary="$tgpi_summary
  m4_format([%-12s], [$1]) $2"])

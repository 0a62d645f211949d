if HAVE_AUDIT
auditdir = $(pkglibdir)
audit_LTLIBRARIES = libtagperf-audit.la
endif
libtagperf_audit_la_SOURCES = \
	%D%/audit.c \
	%D%/audit_constructors.c %D%/audit_constructors.h \
	%D%/audit_file.c %D%/audit_file.h \
	%D%/audit_format.h \
	%D%/audit_system.h
libtagperf_audit_la_CPPFLAGS = $(source_cppflags) -U_FORTIFY_SOURCE
# With nothing to take from libc, --as-needed leaves it out.
libtagperf_audit_la_CFLAGS = $(source_cflags) -ffreestanding -fno-stack-protector
libtagperf_audit_la_LDFLAGS = -module -avoid-version -shared -Wc,-nostartfiles -Wl,--as-needed

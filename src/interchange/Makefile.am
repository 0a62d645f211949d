EXTRA_DIST += %D%/pprof.proto

if BUILD_PROFILER
noinst_LTLIBRARIES += libinterchange.la libpprof.la
libinterchange_la_SOURCES = \
	%D%/call_lines.c %D%/call_lines.h \
	%D%/chrome.c \
	%D%/folded.c \
	%D%/frames.h \
	%D%/interchange.h \
	%D%/pprof.c \
	%D%/pprof_stream.c %D%/pprof_stream.h \
	%D%/speedscope.c \
	%D%/stacks.c %D%/stacks.h
# As a system header, protoc-c's is spared the linter.
libinterchange_la_CPPFLAGS = $(source_cppflags) -isystem %D%/generated $(PPROF_CFLAGS)
libinterchange_la_CFLAGS = $(source_cflags)
libinterchange_la_LIBADD = libpprof.la $(PPROF_LIBS)

# What protoc-c writes casts const away, so it is built apart.
nodist_libpprof_la_SOURCES = %D%/generated/pprof.pb-c.c
libpprof_la_CPPFLAGS = $(AM_CPPFLAGS) $(PPROF_CFLAGS)
CLEANFILES += %D%/generated/pprof.pb-c.c %D%/generated/pprof.pb-c.h

$(libinterchange_la_OBJECTS): %D%/generated/pprof.pb-c.c

%D%/generated/pprof.pb-c.c: $(srcdir)/%D%/pprof.proto
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(PROTOC_C) --proto_path=$(srcdir)/%D% --c_out=$(@D) pprof.proto
endif

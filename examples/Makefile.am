EXTRA_DIST += %D%/orders.js %D%/tagperf.yaml %D%/llvm/shapes.c

if HAVE_LLVM
noinst_PROGRAMS += %D%/llvm/optimize
examples_llvm_optimize_SOURCES = %D%/llvm/optimize.c %D%/llvm/decisions.c %D%/llvm/decisions.h
examples_llvm_optimize_CPPFLAGS = $(AM_CPPFLAGS) $(LLVM_CFLAGS)
examples_llvm_optimize_LDADD = libtagperf.la $(LLVM_LIBS)
examples_llvm_optimize_LDFLAGS = -no-install
endif

if BUILD_EXAMPLES
noinst_PROGRAMS += %D%/jsrun
examples_jsrun_SOURCES = %D%/jsrun.c %D%/heap.c %D%/heap.h %D%/natives.c %D%/natives.h
examples_jsrun_CPPFLAGS = $(AM_CPPFLAGS) $(DUKTAPE_CFLAGS)
examples_jsrun_CFLAGS = $(AM_CFLAGS) $(TAGPERF_TRACE_CFLAGS)
examples_jsrun_LDADD = libtagperf.la
examples_jsrun_LDFLAGS = -no-install

if TRACING
examples_jsrun_LDADD += %D%/duktape.o -lm
CLEANFILES += %D%/duktape.o

# The engine has to have the hooks too. It is not ours, so it is spared our warnings.
%D%/duktape.o: $(DUKTAPE_SOURCE) config.h
	$(AM_V_CC)$(MKDIR_P) %D% && \
	$(CC) $(CPPFLAGS) $(TAGPERF_TRACE_CFLAGS) $(CFLAGS) -c -o $@ '$(DUKTAPE_SOURCE)'
else
examples_jsrun_LDADD += $(DUKTAPE_LIBS)
endif
endif

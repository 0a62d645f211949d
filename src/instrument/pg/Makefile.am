libtagperf_instrument_la_SOURCES += \
	%D%/aarch64.c %D%/aarch64.h %D%/aarch64_hooks.S \
	%D%/calls.c \
	%D%/detour.h \
	%D%/functions.inc \
	%D%/machine.h \
	%D%/shadow.c %D%/shadow.h \
	%D%/start.c \
	%D%/stubs.inc \
	%D%/x86_64.c %D%/x86_64.h %D%/x86_64_hooks.S
libinterposers_la_SOURCES += %D%/backtrace.c %D%/loader.c %D%/loader_hooks.S

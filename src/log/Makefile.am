libtagperf_la_SOURCES += %D%/log.c %D%/log.h

include %D%/tags/Makefile.am
include %D%/outputs/Makefile.am
include %D%/async/Makefile.am
include %D%/statements/Makefile.am
include %D%/config/Makefile.am

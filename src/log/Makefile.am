libtagperf_la_SOURCES += %D%/log.h

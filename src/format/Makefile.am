libtagperf_la_SOURCES += %D%/format.h

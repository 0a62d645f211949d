include %D%/common/Makefile.am
include %D%/counterstat/Makefile.am
include %D%/tagperf/Makefile.am

include_HEADERS = %D%/tagperf.h
pkginclude_HEADERS = \
	%D%/tagperf/common.h \
	%D%/tagperf/compiler.h \
	%D%/tagperf/counters.h \
	%D%/tagperf/disabled.h \
	%D%/tagperf/log.h \
	%D%/tagperf/log_limit.h \
	%D%/tagperf/log_text.h \
	%D%/tagperf/log_capture.h \
	%D%/tagperf/log_config.h \
	%D%/tagperf/log_output.h \
	%D%/tagperf/options.h \
	%D%/tagperf/reader.h \
	%D%/tagperf/snapshot.h \
	%D%/tagperf/timers.h
if BUILD_YAML
pkginclude_HEADERS += %D%/tagperf/yaml.h
endif

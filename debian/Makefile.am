EXTRA_DIST += \
	%D%/changelog \
	%D%/control \
	%D%/copyright \
	%D%/counterstat.install \
	%D%/libtagperf-dev.install \
	%D%/libtagperf-yaml0.install \
	%D%/libtagperf0.install \
	%D%/not-installed \
	%D%/rules \
	%D%/source/format \
	%D%/tagperf.docs \
	%D%/tagperf.install

# For scripts/soak.
if BUILD_PROFILER
check_PROGRAMS += %D%/writer %D%/sampler

%C%_writer_SOURCES = \
	%D%/changes.c %D%/changes.h \
	%D%/lines.c %D%/lines.h \
	%D%/writer.c
%C%_writer_LDADD = libtagperf-yaml.la libtagperf.la
%C%_writer_LDFLAGS = $(test_ldflags)

%C%_sampler_LDADD = libtagperf-reader.la
%C%_sampler_LDFLAGS = $(test_ldflags)
endif

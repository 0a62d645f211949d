EXTRA_DIST += %D%/CMakeLists.txt %D%/core.sh %D%/main_job.sh %D%/server.c %D%/traced.c

installed_parts =
if BUILD_COUNTERSTAT
installed_parts += counterstat
endif
if BUILD_PROFILER
installed_parts += profiler
endif
if BUILD_YAML
installed_parts += yaml
endif

# A run path, since LD_LIBRARY_PATH would help the tools too.
installcheck-local:
	CC='$(CC)' PATH="$(bindir):$$PATH" LD_RUN_PATH='$(libdir)' tagperf_DIR='$(cmakedir)' \
	PKG_CONFIG_PATH="$(pkgconfigdir):$$PKG_CONFIG_PATH" \
	$(abs_srcdir)/%D%/main_job.sh $(installed_parts)

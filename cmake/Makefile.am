cmakedir = $(libdir)/cmake/tagperf
cmake_DATA = %D%/tagperf-config.cmake %D%/tagperf-config-version.cmake
EXTRA_DIST += %D%/tagperf-config.cmake.in %D%/tagperf-config-version.cmake.in
CLEANFILES += $(cmake_DATA)

# Made here and not by configure, where the folders are not yet expanded.
fill_in_cmake_file = $(MKDIR_P) %D% && \
	to_lib=$$(realpath -ms --relative-to='$(cmakedir)' '$(libdir)') && \
	to_include=$$(realpath -ms --relative-to='$(cmakedir)' '$(includedir)') && \
	$(SED) -e 's|@cmakedir[@]|$(cmakedir)|' -e "s|@to_lib[@]|$$to_lib|" \
		-e "s|@to_include[@]|$$to_include|" -e 's|@version[@]|$(PACKAGE_VERSION)|' \
		-e 's|@cyaml_libs[@]|$(CYAML_LIBS)|' $(srcdir)/$@.in >$@.tmp && mv $@.tmp $@

%D%/tagperf-config.cmake: %D%/tagperf-config.cmake.in Makefile
	$(AM_V_GEN)$(fill_in_cmake_file)

%D%/tagperf-config-version.cmake: %D%/tagperf-config-version.cmake.in Makefile
	$(AM_V_GEN)$(fill_in_cmake_file)

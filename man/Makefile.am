library_pages = \
	%D%/PERF_COUNTER_SCOPE.3 \
	%D%/PERF_HISTOGRAM_SCOPE.3 \
	%D%/TGP_LOG_BATCH.3 \
	%D%/TGP_LOG_LINE.3 \
	%D%/tgp_counter_register.3 \
	%D%/tgp_fork_keep_values.3 \
	%D%/tgp_init.3 \
	%D%/tgp_inlining_post.3 \
	%D%/tgp_log.3 \
	%D%/tgp_log_callback_register.3 \
	%D%/tgp_log_configure.3 \
	%D%/tgp_log_flush.3 \
	%D%/tgp_log_hexdump.3 \
	%D%/tgp_log_once.3 \
	%D%/tgp_log_describe.3 \
	%D%/tgp_milestone.3 \
	%D%/tgp_options_apply.3 \
	%D%/tgp_phase_post.3 \
	%D%/tgp_reader_attach.3 \
	%D%/tgp_scope_begin.3 \
	%D%/tgp_snapshot_take.3 \
	%D%/tgp_tagset_register.3 \
	%D%/tgp_version.3 \
	%D%/tgp_yaml_load.3

dist_man_MANS += \
	$(library_pages) \
	%D%/counterstat.1 \
	%D%/tagperf-api.7 \
	%D%/tagperf-build.7 \
	%D%/tagperf-check.1 \
	%D%/tagperf-diff.1 \
	%D%/tagperf-export.1 \
	%D%/tagperf-inlining.1 \
	%D%/tagperf-phases.1 \
	%D%/tagperf-profile.5 \
	%D%/tagperf-record.1 \
	%D%/tagperf-region.5 \
	%D%/tagperf-replay.1 \
	%D%/tagperf-report.1 \
	%D%/tagperf-serve.1 \
	%D%/tagperf-tree.1 \
	%D%/tagperf-views.5 \
	%D%/tagperf-instrument.7 \
	%D%/tagperf-xlog.7 \
	%D%/tagperf-yaml.5 \
	%D%/tagperf.1 \
	%D%/tagperf.7

# Prints "ALIAS PAGE" for each further name in the NAME section of a library page.
list_page_aliases = cd $(srcdir) && $(AWK) ' \
	FNR == 1 { page = FILENAME; sub(/.*\//, "", page) } \
	/^\.Sh/ { in_names = $$2 == "NAME" } \
	in_names && /^\.Nm/ && $$2 ".3" != page { print $$2 ".3", page }' $(library_pages)

install-data-hook:
	($(list_page_aliases)) | while read -r alias page; do \
		echo ".so man3/$$page" >"$(DESTDIR)$(man3dir)/$$alias" || exit 1; \
	done

uninstall-hook:
	($(list_page_aliases)) | while read -r alias page; do \
		rm -f "$(DESTDIR)$(man3dir)/$$alias"; \
	done

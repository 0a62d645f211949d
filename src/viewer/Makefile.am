# The page, with its style sheets and modules, as a C string.
viewer_files = \
	$(srcdir)/%D%/main.js \
	$(srcdir)/%D%/sources/blocks.js \
	$(srcdir)/%D%/sources/bottom_up.js \
	$(srcdir)/%D%/sources/embedded.js \
	$(srcdir)/%D%/sources/embedded_tree.js \
	$(srcdir)/%D%/sources/largest.js \
	$(srcdir)/%D%/sources/level.js \
	$(srcdir)/%D%/sources/packed_tree.js \
	$(srcdir)/%D%/sources/ranking.js \
	$(srcdir)/%D%/sources/search.js \
	$(srcdir)/%D%/sources/served.js \
	$(srcdir)/%D%/sources/slices.js \
	$(srcdir)/%D%/sources/titles.js \
	$(srcdir)/%D%/shell/colours.css \
	$(srcdir)/%D%/shell/controls.js \
	$(srcdir)/%D%/shell/dom.js \
	$(srcdir)/%D%/shell/format.js \
	$(srcdir)/%D%/shell/header.js \
	$(srcdir)/%D%/shell/icons.js \
	$(srcdir)/%D%/shell/shell.css \
	$(srcdir)/%D%/shell/state.js \
	$(srcdir)/%D%/shell/status.js \
	$(srcdir)/%D%/shell/theme.js

viewer_files += \
	$(srcdir)/%D%/views/summary/costs.js \
	$(srcdir)/%D%/views/summary/notes.js \
	$(srcdir)/%D%/views/summary/stages.js \
	$(srcdir)/%D%/views/summary/summary.css \
	$(srcdir)/%D%/views/summary/summary.js \
	$(srcdir)/%D%/views/summary/table.js

viewer_files += \
	$(srcdir)/%D%/views/flame/flame.js \
	$(srcdir)/%D%/widgets/charts.css \
	$(srcdir)/%D%/widgets/flame.js \
	$(srcdir)/%D%/widgets/flame_layout.js \
	$(srcdir)/%D%/widgets/flame_zoom.js \
	$(srcdir)/%D%/widgets/legend.js \
	$(srcdir)/%D%/widgets/names.js \
	$(srcdir)/%D%/widgets/surface.js \
	$(srcdir)/%D%/widgets/tooltip.js

viewer_files += \
	$(srcdir)/%D%/views/calls/calls.css \
	$(srcdir)/%D%/views/calls/calls.js \
	$(srcdir)/%D%/views/calls/columns.js \
	$(srcdir)/%D%/views/calls/details.js \
	$(srcdir)/%D%/views/calls/models.js \
	$(srcdir)/%D%/widgets/tree_table.css \
	$(srcdir)/%D%/widgets/tree_table.js \
	$(srcdir)/%D%/widgets/tree_table_actions.js \
	$(srcdir)/%D%/widgets/tree_table_cells.js \
	$(srcdir)/%D%/widgets/tree_table_heading.js \
	$(srcdir)/%D%/widgets/tree_table_lines.js \
	$(srcdir)/%D%/widgets/tree_table_memory.js \
	$(srcdir)/%D%/widgets/tree_table_outline.js \
	$(srcdir)/%D%/widgets/tree_table_window.js
EXTRA_DIST += %D%/widgets/tree_table_types.js

viewer_files += \
	$(srcdir)/%D%/views/timeline/descriptions.js \
	$(srcdir)/%D%/views/timeline/gestures.js \
	$(srcdir)/%D%/views/timeline/lane_layout.js \
	$(srcdir)/%D%/views/timeline/lane_painter.js \
	$(srcdir)/%D%/views/timeline/lanes.js \
	$(srcdir)/%D%/views/timeline/log_list.js \
	$(srcdir)/%D%/views/timeline/model.js \
	$(srcdir)/%D%/views/timeline/overview.js \
	$(srcdir)/%D%/views/timeline/range.js \
	$(srcdir)/%D%/views/timeline/ruler.js \
	$(srcdir)/%D%/views/timeline/scale.js \
	$(srcdir)/%D%/views/timeline/timeline.css \
	$(srcdir)/%D%/views/timeline/timeline.js \
	$(srcdir)/%D%/views/timeline/track_painter.js

viewer_files += \
	$(srcdir)/%D%/views/compiler/compilation.js \
	$(srcdir)/%D%/views/compiler/compiler.css \
	$(srcdir)/%D%/views/compiler/decisions.js \
	$(srcdir)/%D%/views/compiler/inlining.js \
	$(srcdir)/%D%/views/compiler/listing.js \
	$(srcdir)/%D%/views/compiler/phases.js \
	$(srcdir)/%D%/views/compiler/source_pane.js \
	$(srcdir)/%D%/views/counters/counters.css \
	$(srcdir)/%D%/views/counters/counters.js \
	$(srcdir)/%D%/views/counters/details.js \
	$(srcdir)/%D%/views/counters/graph.js \
	$(srcdir)/%D%/views/counters/hierarchy.js \
	$(srcdir)/%D%/views/counters/histogram.js \
	$(srcdir)/%D%/views/counters/history.js \
	$(srcdir)/%D%/views/counters/live.js \
	$(srcdir)/%D%/views/counters/poller.js \
	$(srcdir)/%D%/views/counters/sample.js \
	$(srcdir)/%D%/views/counters/table.js \
	$(srcdir)/%D%/widgets/tree_table_pages.js

viewer_files += \
	$(srcdir)/%D%/views/compare/changes.js \
	$(srcdir)/%D%/views/compare/compare.css \
	$(srcdir)/%D%/views/compare/compare.js \
	$(srcdir)/%D%/views/compare/comparison.js \
	$(srcdir)/%D%/views/compare/flame.js \
	$(srcdir)/%D%/views/compare/matching.js \
	$(srcdir)/%D%/views/compare/paired_tree.js \
	$(srcdir)/%D%/views/compare/tree.js \
	$(srcdir)/%D%/views/compare/verdict.js

# These hold types alone.
EXTRA_DIST += %D%/shell/view.js %D%/sources/source.js

EXTRA_DIST += $(viewer_files) %D%/embed.sh %D%/page.html
CLEANFILES += %D%/page.inc

%D%/page.inc: $(srcdir)/%D%/embed.sh $(srcdir)/%D%/page.html $(viewer_files) Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(SHELL) $(srcdir)/%D%/embed.sh $(srcdir)/%D%/page.html $(viewer_files) >$@.new && mv $@.new $@

if BUILD_PROFILER
noinst_LTLIBRARIES += libviewer.la
libviewer_la_SOURCES = \
	%D%/blocks.c %D%/blocks.h \
	%D%/packed_tree.c %D%/packed_tree.h \
	%D%/page.c %D%/page.h \
	%D%/template.c
libviewer_la_CPPFLAGS = $(source_cppflags) -I$(top_builddir)/src $(PAGE_CFLAGS)
libviewer_la_CFLAGS = $(source_cflags)
libviewer_la_LIBADD = $(PAGE_LIBS)

# If the object were named as a target here, automake would leave out its own rule for it.
template_object = %D%/libviewer_la-template.lo
$(template_object): %D%/page.inc
endif

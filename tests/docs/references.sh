#!/usr/bin/env bash
# The manual has every option and exported name, and the docs refer only to what exists.

# shellcheck source=tests/docs/common.sh
source "$(dirname -- "$0")/common.sh"

# none COMMAND...: it succeeds, and prints no finding.
none() {
	"$@" >findings
	! grep . findings
}

# described_in PAGE [LINES]
described_in() {
	sed -n "${2-}p" "$top/man/$1" | sed -E 's/\\-/-/g; s/ , -/ Fl -/g' |
		grep -oE '\bFl [A-Za-z-]+' | sed 's/^Fl /-/'
}

# options_missing_from PAGE COMMAND...
options_missing_from() {
	"${@:2}" --help | grep -oE '(^|[ [])--?[a-z][a-z-]*\b|(^|[ [])-[A-Z]\b' | tr -d ' [' |
		sort -u >offered
	# These two are in tagperf(1), for all of its commands.
	printf '%s\n' --help --version >described
	described_in "$1" >>described
	if grep -q 'Ar shared-option' "$top/man/$1"; then
		described_in tagperf-report.1 '/^\.Ss Shared options/,/^\.El/' >>described
	fi
	sort -u described | comm -23 offered -
}

exports_without_a_page() {
	local name

	nm --dynamic --defined-only "$root$LIB_DIR"/*.so |
		sed -nE 's/.* (tgp_\w*[a-z0-9])(@.*)?$/\1/p' >exported
	grep -qx tgp_init exported
	while read -r name; do
		[[ -e $root$MAN_DIR/man3/$name.3 ]] || echo "$name"
	done <exported
}

missing_pages() {
	local name section

	sed -E 's/^\.(It )?Xr ([^ ]+) ([1-8]).*/\2(\3)/' "${pages[@]}" |
		grep -oE '\b(tgp_|TGP_|PERF_|tagperf|counterstat)[A-Za-z_-]*\([1357]\)' | sort -u |
		while IFS='()' read -r name section; do
			[[ -e $root$MAN_DIR/man$section/$name.$section ]] || echo "$name($section)"
		done
}

anchors_of() {
	sed -nE '/^#+ /{ s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p }' "$1"
}

broken_links() {
	local page link anchor target

	grep -oE '\]\([^):]+\)' "$top"/*.md "$top"/docs/*.md | sed -E 's/:\]\((.*)\)$/#\1/' |
		while IFS='#' read -r page link anchor; do
			target=${page%/*}/${link:-${page##*/}}
			if [[ ! -e $target ]]; then
				echo "$page: $link"
			elif [[ $anchor ]] && ! grep -qxF -- "$anchor" <(anchors_of "$target"); then
				echo "$page: $link#$anchor"
			fi
		done
}

check "counterstat(1) has every option" none options_missing_from counterstat.1 counterstat
commands=$(tagperf --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')
check "tagperf lists its commands" test -n "$commands"
for name in $commands; do
	check "tagperf-$name(1) has every option" \
		none options_missing_from "tagperf-$name.1" tagperf "$name"
done
check "every exported name has a page" none exports_without_a_page
check "every page that is referred to exists" none missing_pages
check "every link leads somewhere" none broken_links
finish

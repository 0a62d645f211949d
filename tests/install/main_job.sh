#!/usr/bin/env bash
# usage: main_job.sh [counterstat] [profiler] [yaml]
# Use an installed tagperf, and the parts named, as a user does: from the environment alone.

set -euo pipefail
unset LD_LIBRARY_PATH TAGPERF_OPTIONS MAKEFLAGS
sources=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
read -r -a cc <<<"${CC:-cc}"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# expect PATTERN COMMAND...
expect() {
	local output

	output=$("${@:2}" 2>&1) && [[ $output =~ $1 ]] && return
	printf '%s\nFAIL: wanted success and /%s/ from: %s\n' "$output" "$1" "${*:2}" >&2
	exit 1
}

# build SOURCE OUTPUT [PKG-CONFIG-ARGUMENT...]
build() {
	local flags

	read -r -a flags <<<"$(pkg-config --cflags --libs "${@:3}")"
	[[ $3 != --static ]] || flags+=(-static)
	expect '' "${cc[@]}" -o "$2" "$sources/$1" "${flags[@]}"
}

expect_log() {
	expect 'freed 512 bytes.*Genesis, [0-9.]+ secs.*class\.loaded +417' \
		"$1" -Xlog:startuptime,initcounters,gc+heap
}

has_archive() {
	[[ -f $(pkg-config --variable=libdir "$1")/lib$1.a ]]
}

try_pkg_config() {
	build server.c server tagperf
	expect_log ./server
	has_archive tagperf || return 0
	build server.c static-server --static tagperf
	expect_log ./static-server
}

try_cmake() {
	expect '' cmake -S "$sources" -B by-cmake
	expect '' cmake --build by-cmake
	expect_log by-cmake/server
}

try_counterstat() {
	# shellcheck disable=SC2016 # the server is the parent of that shell
	expect 'class\.loaded +417' ./server sh -c 'counterstat "$PPID"'
}

try_yaml() {
	printf 'version: 1\noutputs: [{target: stdout, selections: gc+heap}]\n' >log.yaml
	build server.c configured tagperf-yaml
	expect 'freed 512 bytes' ./configured -Xlog:@log.yaml
	has_archive tagperf-yaml || return 0
	build server.c static-configured --static tagperf-yaml
	expect 'freed 512 bytes' ./static-configured -Xlog:@log.yaml
}

try_profiler() {
	expect '' tagperf record -o server.prof ./server
	expect 'class\.link' tagperf tree --threshold 0 server.prof

	expect '' "${cc[@]}" -g -finstrument-functions -o traced "$sources/traced.c"
	expect '' tagperf record -o traced.prof ./traced
	expect ' 731 [^'$'\n'']*handle_request' tagperf report traced.prof
	# Only the audit module sees this stage.
	(($(getconf LONG_BIT) != 64)) || expect 'relocation' tagperf tree --threshold 0 traced.prof
	expect 'main;handle_request' tagperf export --format folded -o - traced.prof
	expect '' tagperf export --format html -o traced.html traced.prof
	expect '' grep --quiet 'data-name="profile/functions/' traced.html
}

for step in pkg_config cmake "$@"; do
	if [[ $step == cmake && ! -v TAGPERF_TEST_ALL ]] && ! command -v cmake >/dev/null; then
		echo "SKIP: cmake, which is not installed"
		continue
	fi
	"try_$step"
	echo "PASS: $step"
done

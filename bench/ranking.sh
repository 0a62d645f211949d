#!/usr/bin/env bash
# usage: bench/ranking.sh BUILD-FOLDER SCRIPT
# How near the self times of a traced engine come to perf's samples of one that is not traced.

set -euo pipefail
export LC_ALL=C
build=$1 script=$2 programs=$1/bench/programs
repeats=100
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT

# Lines of "WEIGHT NAME" become "PERCENT NAME", the largest first. A clone counts as its original.
shares() {
	awk '{ sub(/\..*/, "", $2); weight[$2] += $1; total += $1 }
		END { for (name in weight) printf "%.3f %s\n", 100 * weight[name] / total, name }' |
		sort --reverse --numeric-sort
}

traced() {
	"$build/tagperf" report --json "$@" "$work/engine.prof" 2>/dev/null |
		jq --raw-output '.functions[] | select(.kind == "function") | "\(.self_ns) \(.name)"'
}

# compare TITLE SAMPLED PROGRAM [REPORT-OPTION...]
compare() {
	local ms

	"$build/tagperf" record --quiet --no-timeline -o "$work/engine.prof" -- "$programs/$3" "$script"
	traced "${@:4}" >"$work/times"
	ms=$(awk '{ ns += $1 } END { print ns / 1e6 }' "$work/times")
	shares <"$work/times" | awk -v title="$1" -v ms="$ms" '
		NR == FNR { share[$2] = $1; rank[$2] = FNR; next }
		$2 in share { common += $1 < share[$2] ? $1 : share[$2]; top += FNR <= 10 && rank[$2] <= 10 }
		END { printf "| %s | %.0f ms | %d | %.0f%% |\n", title, ms, top, common }' "$work/$2" -
}

# Each build inlines differently. So the hooks of -finstrument-functions are held against the
# source's functions, inlined or not, and those of -pg against the symbols.
perf record --quiet --event cpu-clock:u --freq 10000 --output "$work/perf.data" -- \
	"$programs/engine" "$script" "$repeats"
perf script --input "$work/perf.data" --fields ip,sym,dso | grep '/engine)$' >"$work/samples"
awk '{ print 1, $2 }' "$work/samples" | shares >"$work/symbols"
awk '{ print $1 }' "$work/samples" | addr2line --functions --exe "$programs/engine" |
	sed -n 's/^/1 /p; n' | shares >"$work/functions"

echo "| Build | Sum of self times | Of perf's first ten | Placed as by perf |"
echo '|---|---:|---:|---:|'
echo "| Not traced, by perf | $(($(wc --lines <"$work/samples") / 10 / repeats)) ms | | |"
compare '-pg' symbols engine-pg
compare '-pg, with --keep-overhead' symbols engine-pg --keep-overhead
compare '-finstrument-functions' functions engine-traced
compare '-finstrument-functions, with --keep-overhead' functions engine-traced --keep-overhead

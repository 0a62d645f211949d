#!/usr/bin/env bash
# usage: bench/ranking.sh BUILD-FOLDER SCRIPT
# How near the self times of a traced engine come to perf's samples of one that is not traced.

set -euo pipefail
export LC_ALL=C
build=$1 script=$2
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT

# Both print lines of "WEIGHT NAME". Inlined calls go to the function that holds them, as in perf.
sampled() {
	perf record --quiet --event cpu-clock:u --freq 10000 --output "$work/perf.data" -- \
		"$build/bench/programs/engine" "$script" 200
	perf script --input "$work/perf.data" --fields ip,sym,dso |
		awk '$3 ~ /\/engine\)$/ { sub(/\..*/, "", $2); print 1, $2 }'
}

traced() {
	"$build/tagperf" report --json --by code "$@" "$work/engine.prof" 2>/dev/null |
		jq --raw-output '.functions[] | select(.kind == "function") | "\(.self_ns) \(.name)"'
}

# The largest first, as "PERCENT NAME".
shares() {
	awk '{ weight[$2] += $1; total += $1 }
		END { for (name in weight) printf "%.3f %s\n", 100 * weight[name] / total, name }' |
		sort --reverse --numeric-sort
}

sampled | shares >"$work/perf"
"$build/tagperf" record --quiet --no-timeline -o "$work/engine.prof" -- \
	"$build/bench/programs/engine-traced" "$script"
traced | shares >"$work/corrected"
traced --keep-overhead | shares >"$work/raw"

awk 'FNR == 1 { file++ }
	{ share[file, $2] = $1; rank[file, $2] = FNR }
	file == 1 { names[FNR] = $2 }
	END {
		print "| Self time | perf | tagperf | With the hooks left in |"
		print "|---|---:|---:|---:|"
		for (i = 1; i in names; i++) {
			for (file = 2; file <= 3; file++) {
				ours = share[file, names[i]]
				common[file] += ours < share[1, names[i]] ? ours : share[1, names[i]]
				top[file] += i <= 10 && rank[file, names[i]] >= 1 && rank[file, names[i]] <= 10
			}
			if (i <= 10)
				printf "| `%s` | %.1f%% | %.1f%% | %.1f%% |\n", names[i],
					share[1, names[i]], share[2, names[i]], share[3, names[i]]
		}
		printf "| Of these ten, in its own first ten | | %d | %d |\n", top[2], top[3]
		printf "| Time that is placed as perf places it | | %.0f%% | %.0f%% |\n", common[2], common[3]
	}' "$work/perf" "$work/corrected" "$work/raw"

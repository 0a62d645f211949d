# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this
# The installed copy, a scratch folder and the tally. "make check" sets the *_DIR variables.

set -uo pipefail

here=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")")
top=${here%/tests/docs}
build=$PWD
root=$build/tests/usage/installed
pages=("$top"/*.md "$top"/docs/*.md "$top"/man/*.[1-8])
passed=0 failed=0 skipped=0

export LC_ALL=C PATH=$root$BIN_DIR:$PATH LD_LIBRARY_PATH=$root$LIB_DIR
export PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root$PKGCONFIG_DIR

scratch=$(mktemp --directory) || exit
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# check NAME COMMAND...: the first command in COMMAND that fails, fails the test.
check() {
	(
		set -e
		"${@:2}"
	) </dev/null &>"$scratch/output"
	# shellcheck disable=SC2181 # as a condition, the subshell would ignore -e
	if (($? == 0)); then
		echo "ok $((++passed + failed + skipped)) - $1"
	else
		echo "not ok $((passed + ++failed + skipped)) - $1"
		tail --lines=30 "$scratch/output" | sed 's/^/    /'
	fi
}

# skip NAME REASON
skip() {
	echo "ok $((passed + failed + ++skipped)) - $1 # SKIP $2"
}

fail() {
	echo "$*" >&2
	return 1
}

finish() {
	printf '# pass %d\n# fail %d\n# skipped %d\n' "$passed" "$failed" "$skipped"
	((passed > 0 && failed == 0))
}

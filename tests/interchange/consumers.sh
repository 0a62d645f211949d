#!/bin/sh
# Give each export to a real consumer. Run this in the build folder.
set -eu

if [ -z "${TAGPERF_TEST_ALL-}" ]; then
	echo "These tests need Node.js, pprof and flamegraph.pl: run scripts/check --all."
	exit 77
fi

BUILD_DIR=$PWD exec node --test-reporter=tap "$(dirname -- "$0")/consumers.js"

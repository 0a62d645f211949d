#!/bin/sh
# usage: browser.sh [FILE.test.js...], in the build folder
# Run the viewer's tests in one process, so that they share a browser and the fixtures.
set -eu

if [ -z "${TAGPERF_TEST_ALL-}" ]; then
	echo "These tests need Node.js and Chromium: run scripts/check --all."
	exit 77
fi

export BUILD_DIR="$PWD"
cd -- "$(dirname -- "$0")"
[ $# -gt 0 ] || set -- *.test.js
printf 'import "./%s";\n' "$@" | node --test-reporter=tap --input-type=module

#!/bin/sh
# Build and install in /usr/local, and use the result. This is for a root that will be discarded,
# and has only a C compiler and make.

set -eu
cd "$(dirname -- "$0")/../.."
for tool in c++ g++ pkg-config autoconf; do
	if command -v "$tool"; then
		echo "FAIL: this root has $tool" >&2
		exit 1
	fi
done

./configure --disable-dependency-tracking CFLAGS=-O0
make --jobs="$(nproc)"
make install
ldconfig
cc -o server tests/install/server.c -ltagperf
./server -Xlog:gc+heap | grep 'freed 512 bytes'
# shellcheck disable=SC2016 # the server is the parent of that shell
./server sh -c 'counterstat "$PPID"' | grep -E 'class\.loaded +417'

#!/usr/bin/env bash
# usage: exchange.sh PROGRAMS PROGRAMS [refused]
# What the writer in the first folder leaves must read the same in the counterstat of both.
# "refused" says that their byte orders differ, so that only profiles can be read.

set -euo pipefail
writer=$1/tests/ports/writer own=$1/counterstat other=$2/counterstat
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# Without the time of reading.
json_of() {
	"$1" --json "$2" | sed 's/ "unix_ns": [0-9]*,//'
}

set -x

"$writer" -Xperf:dir=exited,keep,save=profile </dev/null
"$writer" -Xperf:dir=killed,keep kill || test $? = 137

# After a reboot, neither reader would measure the rate for itself.
boot_id=$(head --bytes=16 /proc/sys/kernel/random/boot_id)
LC_ALL=C sed -i "s/$boot_id/an-earlier-boot./" killed/*

"$own" --save converted killed/*
for file in profile converted exited/* killed/*; do
	if [[ ${3-} == refused && $file == */* ]]; then
		"$other" "$file" 2>error && exit 1
		grep 'the other byte order' error
		continue
	fi
	json_of "$own" "$file" >own.json
	json_of "$other" "$file" >other.json
	diff own.json other.json
	for value in 72623859790382856 -4328719365 naïve ready \
		'"work": [^}]*"total_ns": [0-9]{8,11},'; do
		grep --quiet --extended-regexp -e "$value" other.json
	done
done

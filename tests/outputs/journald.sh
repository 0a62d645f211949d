#!/usr/bin/env bash
# A journald of its own, for a new mount namespace, with all its files in the current directory.
# It says "ready", reads a number of entries to wait for, and prints them as JSON.

set -euo pipefail

mkdir -p run/journal.tagperf
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /var/log
mkdir /run/systemd
mount --bind run /run/systemd
if [[ ! -s /etc/machine-id ]]; then
	mount -t tmpfs tmpfs /etc
	echo 0123456789abcdef0123456789abcdef >/etc/machine-id
fi

RUNTIME_DIRECTORY=/run/systemd/journal.tagperf SYSTEMD_LOG_TARGET=console \
	/lib/systemd/systemd-journald tagperf >journald.txt 2>&1 &
daemon=$!
trap 'kill "$daemon"; wait' EXIT

entries() {
	journalctl --namespace=tagperf --quiet --all --output=json "$@"
}

# It writes an entry about itself once it is listening.
until [[ -n $(entries 2>/dev/null) ]]; do
	kill -0 "$daemon"
done
echo ready
read -r wanted
until (($(entries --identifier=app | wc -l) >= wanted)); do
	kill -0 "$daemon"
done
entries --identifier=app

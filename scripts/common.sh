# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this
# What the scripts share: packages, bootstrapping and building. It moves to the top of the tree.

set -euo pipefail
CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/.."

program=${0##*/}
jobs=$(nproc)

# Debian's names.
build_packages=(autoconf automake libtool make gcc libc6-dev pkgconf libcyaml-dev libyaml-dev)
build_packages+=(libmicrohttpd-dev libncurses-dev libdw-dev libjansson-dev g++)
build_packages+=(nettle-dev zlib1g-dev libprotobuf-c-dev protobuf-c-compiler)
example_packages=(duktape-dev libjs-lodash)
test_packages=(tmux bash-completion check curl jq g++ "${example_packages[@]}")
bench_packages=(g++ libspdlog-dev libpcp3-dev libpcp-mmv1-dev)
abi_packages=(abigail-tools)
lint_packages=(clang clang-format clang-tidy git jq llvm-dev mandoc shellcheck)
install_packages=(build-essential cmake debhelper git lintian mmdebstrap)
fuzz_packages=(check clang jq libclang-rt-dev)
soak_packages=(check curl)
# For scripts/check --all.
peer_packages=(cmake clang default-jdk-headless llvm-dev systemd uftrace wrk)
peer_packages+=(g++-aarch64-linux-gnu qemu-user)
port_packages=(clang musl-tools gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
# Node.js may have come from elsewhere, with its own npm.
node_packages=()
command -v node >/dev/null || node_packages+=(nodejs)
command -v npm >/dev/null || node_packages+=(npm)
browser_packages=("${node_packages[@]}")
command -v "${CHROMIUM:-chromium}" >/dev/null || browser_packages+=(chromium)
peer_packages+=("${node_packages[@]}")
command -v "${CHROMIUM:-chromium-headless-shell}" >/dev/null ||
	peer_packages+=(chromium-headless-shell)
lint_packages+=("${node_packages[@]}")

say() {
	printf '%s: %s\n' "$program" "$*" >&2
}

die() {
	say "$@"
	exit 1
}

# Run a command, and show its output only if it fails.
quietly() {
	local output

	output=$("$@" 2>&1 </dev/null) && return
	printf '%s\n' "$output" >&2
	die "failed: $*"
}

# fix_addresses SCRIPT [ARGUMENT...]
# Debian 12's sanitizers crash at random when the kernel randomises over 28 bits of an address.
# There, this starts SCRIPT again without that.
fix_addresses() {
	local random_bits

	random_bits=$(cat /proc/sys/vm/mmap_rnd_bits 2>/dev/null || echo 0)
	if ((random_bits > 28)) && [[ ! -v TAGPERF_FIXED_ADDRESSES ]]; then
		TAGPERF_FIXED_ADDRESSES=1 exec setarch --addr-no-randomize bash "$@"
	fi
}

is_installed() {
	dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

apt_as_root() {
	local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --option DPkg::Lock::Timeout=300)

	if ((EUID != 0)); then
		command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get $*"
		apt=(sudo "${apt[@]}")
	fi
	quietly "${apt[@]}" "$@"
}

# Once is enough, for the scripts that this one starts too.
apt_update() {
	[[ -v TAGPERF_APT_UPDATED ]] || apt_as_root update
	export TAGPERF_APT_UPDATED=1
}

apt_install() {
	say "installing $*"
	apt_update
	apt_as_root install --yes --no-install-recommends "$@"
}

# unpack_packages FOLDER PACKAGE...
# For servers: installing one would start it. FOLDER appears only when it is complete.
unpack_packages() {
	local folder=$1 archive
	shift

	[[ -d $folder ]] && return
	say "unpacking $* into $folder"
	rm -rf "$folder.new"
	mkdir -p "$folder.new"
	apt_update
	quietly env --chdir="$folder.new" apt-get download "$@"
	for archive in "$folder.new"/*.deb; do
		quietly dpkg --extract "$archive" "$folder.new"
		rm "$archive"
	done
	mv "$folder.new" "$folder"
}

need_packages() {
	local package wanted missing=()

	mapfile -t wanted < <(printf '%s\n' "$@" | sort -u)
	if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
		say "this needs your system's equivalents of these Debian packages: ${wanted[*]}"
		return
	fi
	for package in "${wanted[@]}"; do
		is_installed "$package" || missing+=("$package")
	done
	if ((${#missing[@]})); then
		apt_install "${missing[@]}"
	fi
}

need_node_modules() {
	[[ node_modules/.package-lock.json -nt package-lock.json ]] && return
	say "installing the npm packages into node_modules/"
	quietly npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
}

bootstrap() {
	if [[ ! -x configure || ! -f Makefile.in || ! -d build-aux || configure.ac -nt configure ]]; then
		quietly autoreconf --install --force
	fi
}

# configure_in FOLDER [ARGUMENT...]
# It always runs, to find what was installed since. With no argument, FOLDER keeps its earlier ones.
configure_in() {
	local folder=$1
	shift

	bootstrap
	mkdir -p "$folder"
	if (($# == 0)) && [[ -x $folder/config.status ]]; then
		quietly env --chdir="$folder" ./config.status --recheck
		quietly env --chdir="$folder" ./config.status
	else
		# Left alone, configure picks bash, in which libtool costs about as much as the compiler.
		quietly env --chdir="$folder" CONFIG_SHELL="$(command -v dash || true)" ../configure "$@"
	fi
}

# make_in FOLDER [ARGUMENT...]
make_in() {
	quietly make --jobs="$jobs" --directory="$1" "${@:2}"
}

# Print "PASSED FAILED SKIPPED" for one test's log. Check and Node.js give their own counts; any
# other test counts as one, and so does a failure that they did not see.
count_log() {
	local result

	result=$(sed -n 's/^:test-result: //p' "${1%.log}.trs")
	awk -F '[:,] ' -v result="$result" '
		/^[0-9]+%: Checks: [0-9]+, Failures: [0-9]+, Errors: [0-9]+$/ {
			failed += $5 + $7
			passed += $3 - $5 - $7
		}
		/^# pass [0-9]+$/ { passed += substr($0, 8) }
		/^# (fail|cancelled) [0-9]+$/ { failed += substr($0, match($0, /[0-9]/)) }
		/^# (skipped|todo) [0-9]+$/ { skipped += substr($0, match($0, /[0-9]/)) }
		END {
			if (result == "SKIP")
				skipped = 1
			else if (result != "PASS" && !failed)
				failed = 1
			else if (!passed && !failed)
				passed = 1
			print passed + 0, failed + 0, skipped + 0
		}' "$1"
}

# Run "make check" in FOLDER, show the logs of what failed, and end with the totals.
run_suite() {
	local folder=$1 output status=0

	make_in "$folder" check TESTS=
	find "$folder" -name '*.trs' -delete
	output=$(CK_VERBOSITY=normal make --jobs="$jobs" --directory="$folder" check 2>&1 </dev/null) ||
		status=1
	report_suite "$folder" "$status" "$output"
}

# report_suite FOLDER [STATUS-OF-MAKE OUTPUT-OF-MAKE]
report_suite() {
	local folder=$1 status=${2-0} output=${3-} record log counts summary
	local passed=0 failed=0 skipped=0

	while IFS= read -r record; do
		log=${record%.trs}.log
		read -r -a counts <<<"$(count_log "$log")"
		passed=$((passed + counts[0]))
		failed=$((failed + counts[1]))
		skipped=$((skipped + counts[2]))
		if ((counts[1])); then
			printf '\n== %s\n' "$log"
			cat "$log"
		fi
	done < <(find "$folder" -name '*.trs' | sort)
	if ((failed == 0 && (status != 0 || passed == 0))); then
		printf '%s\n' "$output" >&2
		die "make check did not run to its end"
	fi
	# Check has no verdict for a test that gives up for want of something, so it says so itself.
	find "$folder" -name '*_test.log' -exec sed -n 's/^skip\(ped\)\?:/Skipped:/Ip' {} + |
		sort | uniq -c
	summary="$passed passed, $failed failed"
	((skipped == 0)) || summary+=", $skipped skipped"
	echo "$summary"
	((failed == 0))
}

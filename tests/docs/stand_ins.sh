# shellcheck shell=bash disable=SC2154 # the variables are those of common.sh
# What the shell examples take for granted: files, running processes, and commands that end.

# A JVM waits for its optimising compiler, so that even a short run has phases.
export JDK_JAVA_OPTIONS='-Xbatch -XX:-TieredCompilation -XX:CompileCommand=quiet
	-XX:CompileCommand=compileonly,App::*'

# make_stand_ins FOLDER
make_stand_ins() {
	local name

	mkdir -p "$1"/{old,new,examples/llvm} && cd "$1" || return
	cp "$here/programs/app.c" "$here/programs/App.java" .
	# shellcheck disable=SC2046 # the flags are separate words
	cc -Wall -Wextra -Werror -g -finstrument-functions -o app app.c -DWITH_TAGPERF \
		$(pkg-config --cflags --libs tagperf-yaml) || return
	for name in a.out program jit old/app new/app; do
		cp app "$name"
	done
	cp app.c prog.c
	cp app.c program.c
	cp app.c server.c
	for name in tagperf app jit old new; do
		command tagperf record -q -o "$name.prof" ./app || return
	done
	for name in . old new; do
		ln -s "$build/examples/jsrun" "$name/jsrun"
	done
	ln -s "$build/examples/llvm/optimize" examples/llvm/optimize
	cp "$LODASH" "$top"/examples/{orders.js,tagperf.yaml} .
	echo 'const f = (x) => x * x; for (let i = 0, sum = 0; i < 1e7; i++) sum += f(i);' >app.js
	echo 'var answer = 6 * 7;' >script.js
	echo 'budgets: [{function: lookup, calls: 100}]' >budgets.yaml
	[[ ! -v TAGPERF_TEST_ALL ]] || javac App.java
}

# Each prints a line when it can be read, and ends when its standard input does.
start_processes() {
	mkfifo "$scratch/ready" "$scratch/stay"
	TAGPERF_OPTIONS=-Xperf:dir=$scratch/shop ./app --stay <"$scratch/stay" >"$scratch/ready" \
		2>"$scratch/app.log" &
	app_pid=$!
	exec {stay}>"$scratch/stay" {ready}<"$scratch/ready"
	read -r -u "$ready" || return
	jvm_pid=none
	if [[ -v TAGPERF_TEST_ALL ]]; then
		java App stay <"$scratch/stay" >"$scratch/ready" {stay}>&- &
		jvm_pid=$!
		read -r -t 120 -u "$ready"
	fi
}

# Put ours in the place of pids and of the system's folders, and shorten what repeats.
with_stand_ins() {
	sed -E -e 's/ +# .*//' \
		-e '/^counterstat /s/ [0-9]+m?s( [0-9]{1,2})?$/ 10ms 2/' \
		-e 's/seq [0-9]+/seq 3/; s/--runs [0-9]+/--runs 3/' \
		-e "s/\\b(PID|4242)\\b/$app_pid/; s/\\b5151\\b/$jvm_pid/" \
		-e 's,/tmp/|/var/lib/prometheus/node-exporter/,@HERE@/,' \
		-e "s,@HERE@,$PWD,; s,/run/shop,$scratch/shop," \
		-e "s,\\.\\./examples/,$top/examples/,; s,^build/examples/,," \
		-e 's,^-Xlog,./app &,'
}

# serve_once PATH ARGUMENT...: serve on a free port, for one request.
serve_once() {
	local line status=0 server output

	exec {output}< <(exec tagperf serve --listen 127.0.0.1:0 "${@:2}" 2>&1)
	server=$!
	read -r -u "$output" line
	[[ $line =~ http://127\.0\.0\.1:[0-9]+ ]] || fail "$line" || return
	command curl --noproxy '*' --fail --silent --show-error "${BASH_REMATCH[0]}$1" || status=$?
	kill "$server"
	wait "$server" && return "$status"
}

# Times depend on the machine's load, so either verdict will do. A complaint will not.
either_verdict() {
	local status=0

	command tagperf "$@" 2>complaint || status=$?
	cat complaint
	((status <= 1)) && [[ ! -s complaint ]]
}

tagperf() {
	case $1 in
	serve) serve_once /metrics "${@:2}" ;;
	check | diff) either_verdict "$@" ;;
	*) command tagperf "$@" ;;
	esac
}

curl() {
	[[ $1 == localhost:9747/* ]] || fail "only the server's own address can be fetched" || return
	serve_once "${1#localhost:9747}" old.prof new.prof
}

# scripts/check --all unpacks these.
pprof() {
	"$(find "$build/peers-interchange/" -path '*/pkg/tool/*/pprof' -print -quit)" "$@"
}

flamegraph.pl() {
	perl "$(find "$build/peers-interchange/" -name flamegraph.pl -print -quit)" "$@"
}

promtool() {
	"$build/peers/usr/bin/promtool" "$@"
}

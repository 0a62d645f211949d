#!/usr/bin/env bash
# Compile, load or run every literal block of the README, the guides and the manual. One that is of
# no known kind fails, unless exceptions.txt gives a reason for it.

# shellcheck source=tests/docs/common.sh
source "$(dirname -- "$0")/common.sh"
# shellcheck source=tests/docs/stand_ins.sh
source "$here/stand_ins.sh"

# A shell example may start a line only with these, so that nothing unforeseen is run.
commands='tagperf|counterstat|cc|clang|cp|curl|java|jfr|jstat|node|pprof|program|rm -f [a-z]|for'
commands+='|\./(a\.out|program)|build/examples/jsrun|TAGPERF_OPTIONS=|-Xlog'

compile() {
	# shellcheck disable=SC2046 # the flags are separate words
	cc -std=gnu11 -Wall -Wextra -Wmissing-prototypes -Werror -o example "$@" \
		$(pkg-config --cflags --libs tagperf-yaml)
}

# A fragment's definitions go outside example(), and its statements inside.
wrap_fragment() {
	awk '/^(static |void |TGP_LOG_DECLARE)/ { print; in_function = !/;$/; next }
		in_function { print; in_function = !/^}/; next }
		{ statements = statements $0 "\n" }
		END { print "static int example(void)\n{\n" statements "CALLS;\nreturn 0;\n}" }' "$1"
}

run_c() {
	if grep -q '^int main' "$1"; then
		cp "$1" program.c
		compile program.c
	else
		wrap_fragment "$1" >fragment.c
		compile -D"PAGE_${page//[.-]/_}" -include "$here/programs/surroundings.h" fragment.c
	fi
	TAGPERF_OPTIONS=-Xlog:all=trace:stdout timeout 60 ./example >log
	! grep -E '\[(warning|error) *\]\[(tagperf|logging) *\]' log
}

# The page's copy of a struct must have the header's layout.
compare_struct() {
	{
		printf '#include <%s.h>\n' stddef tagperf
		sed '1s/tgp_/page_/' "$1"
		awk -F '[][ \t*;]+' 'NR == 1 { real = "struct " $2; copy = real; sub(/tgp_/, "page_", copy) }
			/^\t/ {
				sub(/(\[.*\])?;.*/, "")
				printf "_Static_assert(offsetof(%s, %s) == offsetof(%s, %s), \"\");\n",
					real, $NF, copy, $NF
			}
			END { printf "_Static_assert(sizeof(%s) == sizeof(%s), \"\");\n", real, copy }' "$1"
	} >struct.c
	compile -fsyntax-only struct.c
}

load_yaml() {
	case $(grep -m 1 -v '^version:' "$1") in
	budgets:) tagperf check "$1" app.prof ;;
	views:) counterstat --views "$1" -options ;;
	scrape_configs:) promtool check config "$1" ;;
	*) counterstat --check-config "$1" ;;
	esac
}

run_shell() {
	if grep -vE "^(($commands)|[ +]|done$|$)" "$1" || grep -E 'sudo|--listen| -l ' "$1"; then
		fail "this cannot be run: give the reason in tests/docs/exceptions.txt"
	fi
	with_stand_ins <"$1" >example.sh
	PATH=$PATH:$PWD
	set -x
	# shellcheck source=/dev/null
	source example.sh
}

run_example() {
	if grep -q '^struct tgp_[a-z_]* {$' "$1"; then
		compare_struct "$1"
	elif grep -qE ';([[:space:]]*/\*.*)?$' "$1"; then
		run_c "$1"
	elif grep -qE '^[a-z_]+:( |$)' "$1"; then
		load_yaml "$1"
	else
		run_shell "$1"
	fi
}

# Return: whether anything is left to run of the example FILE, which is called NAME.
apply_exceptions() {
	local file=$1 name=$2 row text treatment reason is_left=true

	while IFS= read -r row; do
		IFS='|' read -r _ text treatment reason <<<"${row// | /|}"
		grep -qF -- "$text" "$file" || continue
		echo "$row" >>"$scratch/used"
		case $treatment in
		text) is_left=false ;;
		block) skip "$name" "$reason" && is_left=false ;;
		peers)
			[[ -v TAGPERF_TEST_ALL ]] && continue
			skip "$name" "it needs $reason: run scripts/check --all" && is_left=false
			;;
		line)
			skip "$name, $text" "$reason"
			grep -vF -- "$text" "$file" >rest
			mv rest "$file"
			;;
		esac
	done < <(grep "^$page | " "$here/exceptions.txt")
	$is_left
}

# A page's examples share a folder, as they would if a reader followed it.
run_page() {
	local file name

	page=${1##*/}
	grep -qE '^( *```|\.Bd|\.Dl)' "$1" || return 0
	cp -a "$scratch/stand-ins" "$scratch/page" && cd "$scratch/page" || exit
	awk -f "$here/extract.awk" "$1" || exit
	for file in *.example; do
		[[ -e $file ]] || continue
		name=${1#"$top"/}:$((10#${file%.example}))
		if apply_exceptions "$file" "$name"; then
			check "$name" run_example "$file"
		fi
	done
	cd "$scratch" && rm -rf page
}

no_exception_is_stale() {
	! grep -vE '^(#|$)' "$here/exceptions.txt" | grep -vxFf "$scratch/used"
}

make_stand_ins "$scratch/stand-ins" && start_processes || exit
for path in "${pages[@]}"; do
	run_page "$path"
done
check "every exception is of some example" no_exception_is_stale
finish

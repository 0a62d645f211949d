#!/bin/sh
# usage: embed.sh PAGE FILE...
# Print PAGE as a C string, with each style sheet and module in it.
# A module is imported as "#viewer/" and its path from PAGE's folder.
set -eu

page=$1
shift
mark='^<!-- styles and modules -->$'

print_styles() {
	echo '<style>'
	for file; do
		case $file in *.css) cat "$file" ;; esac
	done
	echo '</style>'
}

print_import_map() {
	comma=
	echo '<script type="importmap">{"imports": {'
	for file; do
		case $file in *.js) ;; *) continue ;; esac
		name=${file#"${page%/*}"/}
		printf '%s"#viewer/%s": "data:text/javascript;base64,' "$comma" "$name"
		{ cat "$file" && echo "//# sourceURL=viewer/$name"; } | base64 --wrap=0
		echo '"'
		comma=,
	done
	echo '}}</script>'
}

{
	sed "/$mark/,\$d" "$page"
	print_styles "$@"
	print_import_map "$@"
	sed "1,/$mark/d" "$page"
} | od --address-radix=n --format=o1 --output-duplicates --width=64 | sed 's/ /\\/g; s/.*/"&"/'

# Write each literal block of a Markdown or mdoc page to a file in the current folder, named for
# the number of its first line. Of a transcript, only the commands are kept.

function begin_block() {
	file = sprintf("%05d.example", FNR)
	is_transcript = 0
	is_first = 1
}

function end_block() {
	close(file)
	file = ""
}

function put(line) {
	if (is_first)
		is_transcript = line ~ /^\$ /
	is_first = 0
	if (!is_transcript || sub(/^\$ /, "", line))
		print line >file
}

function unescaped(line) {
	gsub(/\\&/, "", line)
	gsub(/\\-/, "-", line)
	gsub(/\\\(aq/, "'", line)
	gsub(/\\\(dq/, "\"", line)
	gsub(/\\e/, "\\", line)
	return line
}

FILENAME ~ /\.md$/ {
	if ($0 !~ /^ *```/) {
		if (file)
			put($0)
	} else if (file) {
		end_block()
	} else {
		begin_block()
	}
	next
}

/^\.Bd .*-(literal|unfilled)/ { begin_block(); next }
/^\.Ed/ && file { end_block() }
/^\.Dl / { begin_block(); put(unescaped(substr($0, 5))); end_block() }
file { put(unescaped($0)) }

#!/usr/bin/env bash
# usage: complete.sh FOLDER PROGRAM [WORD...]
# Print what the completion in FOLDER offers for the last WORD.

# shellcheck source=/dev/null
source "$(pkg-config --variable=datadir bash-completion)/bash-completion/bash_completion"
# shellcheck source=/dev/null
source "$1/$2"
shift

COMP_WORDS=("$@")
COMP_CWORD=$(($# - 1))
COMP_LINE=$*
COMP_POINT=${#COMP_LINE}
"_$1" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\n' "${COMPREPLY[@]}"

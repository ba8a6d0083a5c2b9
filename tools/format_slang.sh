#!/bin/sh
# Usage: tools/format_slang.sh --check|--write FILE
#
# clang-format copes with Slang when told that it is C#, which it can be only on standard input.
set -eu

formatted=$(clang-format --assume-filename="$2.cs" <"$2")
if ! printf '%s\n' "$formatted" | cmp -s - "$2"; then
    if [ "$1" = --write ]; then
        printf '%s\n' "$formatted" >"$2"
    else
        echo "$2: error: code should be clang-formatted" >&2
        exit 1
    fi
fi

#!/bin/sh
# Usage: tools/lint.sh format | check BUILD_DIRECTORY JOBS
#
# `check` runs every check, even after one has failed, and then names those that did.
set -eu
cd "$(dirname "$0")/.."
PATH=$PWD/.env/lint/bin:$PATH

# Usage: on_files 'PATTERN...' COMMAND...
on_files() {
    patterns=$1
    shift
    (set -f && git ls-files -z --cached --others --exclude-standard -- $patterns) | xargs -0 -r "$@"
}

check() {
    name=$1
    shift
    echo "== $name"
    "$@" || failed="$failed $name"
}

formatted='*.c *.h *.cpp *.slang'
failed=

case ${1:-} in
format)
    on_files "$formatted" clang-format -i
    ruff format --quiet
    ;;
check)
    check clang-format on_files "$formatted" clang-format --dry-run --Werror
    check includes python tools/check_includes.py .
    check ruff-format ruff format --check
    check ruff ruff check
    check mypy on_files '*.py :!tests/' mypy
    check clang-tidy on_files '*.c *.cpp :!tests/build/fixture/' -n 1 -P "$3" \
        clang-tidy --quiet -p "$2"
    if [ -n "$failed" ]; then
        echo "Failed:$failed (\`make format\` mends formatting)" >&2
        exit 1
    fi
    ;;
*)
    echo "Usage: $0 format | check BUILD_DIRECTORY JOBS" >&2
    exit 2
    ;;
esac

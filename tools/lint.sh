#!/bin/sh
# Usage: tools/lint.sh format | check BUILD_DIRECTORY JOBS
#
# `check` runs every check, even after one has failed, and then names those that did.
set -eu
cd "$(dirname "$0")/.."
PATH=$PWD/.env/lint/bin:$PATH
git rev-parse --git-dir >/dev/null # without Git, no file would be listed and all checks would pass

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

# clang-tidy would check a file again for each program that it is compiled into.
first_commands() {
    python -c 'import json, sys
print(json.dumps(list({each["file"]: each for each in json.load(sys.stdin)[::-1]}.values())))'
}

c_family='*.c *.h *.cpp'
# Of the analyser's checks, these cost time and look only at calls of APIs that Culet never uses.
foreign=$(printf -- '-clang-analyzer-%s.*,' osx optin.osx optin.mpi fuchsia webkit)
failed=

case ${1:-} in
format)
    on_files "$c_family" clang-format -i
    on_files '*.slang' -n 1 tools/format_slang.sh --write
    ruff format --quiet
    ;;
check)
    check clang-format on_files "$c_family" clang-format --dry-run --Werror
    check slang-format on_files '*.slang' -n 1 tools/format_slang.sh --check
    check includes python tools/check_includes.py .
    check ruff-format ruff format --check
    check ruff ruff check
    check mypy on_files '*.py :!tests/' python -m mypy
    mkdir -p "$2/lint"
    first_commands <"$2/compile_commands.json" >"$2/lint/compile_commands.json"
    check clang-tidy on_files '*.c *.cpp :!tests/tooling/shaders/' -n 1 -P "$3" \
        clang-tidy --quiet --checks="$foreign" -p "$2/lint"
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

#!/usr/bin/env bash
# run.sh BUILD SECONDS: runs the fuzzers side by side, from the import tests' files and captures of
# them, from tiny captures of version 1, which nothing writes any more, and from tiny trajectories.
# Each keeps its corpus, log and findings in BUILD/NAME.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "$1"
seconds=$2
max_bytes=20480

mkdir -p seeds {gltf,cooked,capture,trajectory}/corpus
for test in tests/test_import_*; do
    CULET_SEED_PREFIX=seeds/${test##*_} "$test" >/dev/null 2>&1
done
find seeds -size +${max_bytes}c -delete
ASAN_OPTIONS=detect_leaks=0 tests/seed_captures seeds/*.glb
cp seeds/*.glb gltf/corpus
cp seeds/*.glb cooked/corpus
CULET_SEED_PREFIX=cooked/corpus/sample tests/test_cooked_golden >/dev/null 2>&1
cp seeds/*.capture "$here"/version1/*.capture "$here"/../captures/2/pages.capture capture/corpus
cp "$here"/trajectories/* trajectory/corpus

fuzz() {
    cd "$1"
    if "../bin/fuzz_$1" corpus -max_total_time="$seconds" -max_len="${2:-$max_bytes}" -timeout=30 \
        -malloc_limit_mb=512 2>log; then
        echo "$1: nothing found; $(grep DONE log)"
    else
        echo "$1: found a fault; see $PWD/log" >&2
        return 1
    fi
}

fuzz gltf &
gltf=$!
fuzz cooked 100000 &
cooked=$!
fuzz trajectory &
status=0
(fuzz capture) || status=1
wait $gltf || status=1
wait $cooked || status=1
wait $! || status=1
exit $status

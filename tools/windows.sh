#!/bin/sh
# Usage: tools/windows.sh NATIVE_BUILD JOBS
#
# Compiles everything for Windows, and runs some tests under Wine. See docs/windows.md.
set -eu
cd "$(dirname "$0")/.."

native=$1 jobs=$2
root=$(pwd -P)
build=$root/build-windows
mingw=x86_64-w64-mingw32
programs="test_pictures test_history test_hzb test_random"

# Usage: need STEP TOOL...
need() {
    step=$1
    shift
    for tool; do
        command -v "$tool" >/dev/null && continue
        if [ -n "${CI:-}" ]; then
            echo "$step needs $tool, which is not installed." >&2
            exit 1
        fi
        echo "SKIPPED: $step needs $tool, which is not installed."
        exit 0
    done
}

# Debian has no cmocka for Windows, so its source is fetched, with lists of apt's kept apart.
fetch_cmocka() (
    mkdir -p "$build/apt/lists/partial"
    cd "$build/apt"
    keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    echo "deb-src [signed-by=$keyring] http://deb.debian.org/debian bookworm main" >sources.list
    set -- -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update
    apt-get "$@" source --download-only cmocka >/dev/null
    tar -xf cmocka_*.orig.tar.xz
    mv cmocka-*/ ../cmocka
    rm -rf "$build/apt"
)

compile() {
    [ -d "$build/cmocka" ] || fetch_cmocka
    .env/bin/python -B tools/windows.py "$native" "$build" $programs
    .env/bin/ninja -C "$build" -j "$jobs" -k 0
    cp "$($mingw-gcc-posix -print-file-name=libwinpthread-1.dll)" "$build"
}

# Wine's Vulkan passes calls on to the loader of Linux, and will not start without a display.
start_wine() {
    export WINEPREFIX="$build/wine" WINEDEBUG=-all
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' # nothing to fetch, no menus
    export VK_DRIVER_FILES="$(echo "$root"/.env/share/vulkan/icd.d/lvp_icd*.json)"
    # The loader alone: the environment's other libraries would displace those that Wine needs.
    mkdir -p "$build/loader"
    ln -sf "$root/.env/lib/libvulkan.so.1" "$build/loader"
    export LD_LIBRARY_PATH="$build/loader"
    rm -f "$build/display"
    mkfifo "$build/display"
    Xvfb -displayfd 3 -nolisten tcp -noreset 3>"$build/display" 2>"$build/xvfb.log" &
    trap "wineserver --kill || true; kill $!" EXIT
    trap 'exit 1' HUP INT TERM
    read -r number <"$build/display"
    export DISPLAY=":$number"
    wine wineboot >"$build/wineboot.log" 2>&1
}

need "Compiling for Windows" $mingw-gcc-posix $mingw-g++-posix apt-get
compile
need "Testing under Wine" wine wineserver Xvfb
start_wine
cd "$build"
wine test_pictures.exe
wine test_history.exe
wine test_hzb.exe
# Behind the tests' layer, the driver finds the shaders that it has compiled for `make test`.
VK_ADD_IMPLICIT_LAYER_PATH="$root/$native/tests/layer" wine test_random.exe --no-validate --frames 100

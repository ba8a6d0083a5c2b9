#!/bin/sh
# Usage: tools/environment.sh build|lint
#
# Makes .env (build) or .env/lint (lint) hold the pinned packages. The stamp is written last, so an
# interrupted or outdated environment is simply made again, from the downloads already cached.
set -eu
cd "$(dirname "$0")/.."

rattler=py-rattler==0.30.0
slang=slangtorch==1.3.22
types="numpy==2.2.6 types-tqdm==4.70.0.20261227" # the last NumPy for Python 3.10
compilers="gcc=14.3.0 gxx=14.3.0 binutils=2.46.1"

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

have_compilers() {
    { [ -n "${CC:-}" ] || have cc || have gcc || have clang; } &&
        { [ -n "${CXX:-}" ] || have c++ || have g++ || have clang++; }
}

create_with_rattler() {
    advice="Install micromamba, mamba or conda, or Python 3.10 or later with pip or venv."
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null ||
        fail "Nothing here can install Culet's dependencies." "$advice"
    scratch=$prefix/bootstrap
    python=python3
    if ! python3 -m pip --version >/dev/null 2>&1; then
        python3 -m venv "$scratch/venv" >/dev/null 2>&1 ||
            fail "This Python has neither pip nor venv (Debian, Ubuntu: python3-venv)." "$advice"
        python=$scratch/venv/bin/python
    fi
    pip_install "$python" --target "$scratch/packages" "$rattler"
    PYTHONPATH=$scratch/packages "$python" tools/rattler_create.py "$prefix" "$@"
    rm -rf "$scratch"
}

create() {
    for manager in micromamba mamba conda; do
        if have $manager; then
            $manager create --yes --quiet --prefix "$prefix" \
                --override-channels --channel conda-forge "$@"
            return
        fi
    done
    create_with_rattler "$@"
}

# Without --no-deps, the wheel that holds slangc would bring PyTorch.
pip_install() {
    interpreter=$1
    shift
    PIP_ROOT_USER_ACTION=ignore PIP_USER=0 PIP_REQUIRE_VIRTUALENV=0 "$interpreter" -m pip install \
        --quiet --disable-pip-version-check --ignore-installed --no-deps "$@"
}

case ${1:-} in
build) prefix=$(pwd -P)/.env file=environment.yml wheels=$slang ;;
lint) prefix=$(pwd -P)/.env/lint file=tools/lint-environment.yml wheels=$types ;;
*) fail "Usage: $0 build|lint" ;;
esac

packages=$(sed -n '/^dependencies:/,$s/^ *- *\([^ #]*\).*/\1/p' $file)
stamp=$prefix/culet-stamp
# Packages have their own path written into them, so a checkout that moved needs them again.
wanted=$(printf '%s\n' "$prefix" $packages $wheels)

if [ -L .env ]; then
    # Someone else's environment, which is never changed from here.
    [ -d "$prefix/bin" ] || fail ".env is a link, and $prefix/bin is missing." \
        "Run make in the checkout that owns the environment, or remove the link."
    exit 0
fi
if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then
    exit 0
fi
[ ! -f .env ] || fail ".env is a file, but Culet keeps its dependencies in a folder of that name."

echo "Installing the packages of $file in $prefix"
rm -f "$stamp"
rm -rf "$prefix"
if [ "$1" = build ] && ! have_compilers; then
    case $prefix in *' '*)
        fail "This machine lacks a C or C++ compiler, and the GCC that would be installed" \
            "cannot work from a path with spaces. Install gcc and g++, or move this folder." ;;
    esac
    echo "This machine lacks a C or C++ compiler, so GCC is installed there too"
    packages="$packages $compilers"
fi
create $packages
if [ -n "$wheels" ]; then
    pip_install "$prefix/bin/python" $wheels
fi
printf '%s\n' "$wanted" >"$stamp"

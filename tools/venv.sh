#!/bin/sh
# Usage: tools/venv.sh FOLDER <REQUIREMENTS
#
# Makes FOLDER a new virtual environment of .env's Python. Its requirements.txt is written last.
set -eu
python=$(dirname "$0")/../.env/bin/python

echo "Installing Python packages in $1"
"$python" -m venv --clear --without-pip "$1"
cat >"$1/wanted.txt"
PIP_USER=0 "$python" -m pip --python "$1" install --quiet --disable-pip-version-check \
    --no-compile --requirement "$1/wanted.txt"
mv "$1/wanted.txt" "$1/requirements.txt"

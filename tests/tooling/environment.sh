# Usage: environment.sh TOOLS
# Runs a copy of tools/environment.sh against a stand-in for micromamba, which installs nothing.
set -eux

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/bin" "$scratch/a checkout/tools"
cd "$scratch/a checkout"
cp "$1/environment.sh" tools
printf 'channels:\n  - conda-forge\ndependencies:\n  - ninja=1 # why\n' >environment.yml

cat >"$scratch/bin/micromamba" <<'END'
#!/bin/sh
echo "$@" >>calls
mkdir -p .env/bin
printf '#!/bin/sh\n' >.env/bin/python
chmod +x .env/bin/python
[ -z "${INTERRUPT:-}" ] || { touch .env/half-done && exit 130; }
END
chmod +x "$scratch/bin/micromamba"
export PATH="$scratch/bin:$PATH" CC=cc CXX=c++

# Usage: expect_installs COUNT, the number of installations so far
expect_installs() {
    sh tools/environment.sh build
    [ "$(wc -l <calls)" -eq "$1" ]
}

# An interrupted set-up fails, and leaves nothing behind in the next.
INTERRUPT=1 sh tools/environment.sh build && exit 1
expect_installs 2
[ ! -e .env/half-done ]
grep -q -- '--channel conda-forge ninja=1$' calls

# Only another package or another place makes it out of date.
echo '# a comment' >>environment.yml
expect_installs 2
echo '  - cmake=4' >>environment.yml
expect_installs 3
mv "$scratch/a checkout" "$scratch/moved"
cd "$scratch/moved"
expect_installs 4

# A linked environment is left alone.
mv .env ../linked
ln -s ../linked .env
echo '  - libpng=1' >>environment.yml
expect_installs 4
[ -L .env ]

# So is a file that happens to have the name.
rm .env
echo mine >.env
sh tools/environment.sh build && exit 1
[ "$(cat .env)" = mine ]

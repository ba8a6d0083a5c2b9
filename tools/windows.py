"""Writes a Ninja file that repeats each compilation of a native build with MinGW-w64.

Usage: windows.py NATIVE_BUILD WINDOWS_BUILD PROGRAM...

Taking the native commands means that no source can be forgotten, and that the generated sources
are made once. What the named test programs need is compiled and linked; the rest is only checked.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = "x86_64-w64-mingw32-"
FLAGS = [
    "-Werror",
    # The Universal C Runtime: Debian's default, msvcrt, lacks timespec_get, %zu and fopen's "x".
    *("-D_UCRT", "-D__MSVCRT_VERSION__=0xE00"),
    # GCC would check formats against msvcrt. These have it check them against standard C.
    *("-D__printf__=__gnu_printf__", "-fno-builtin"),
    "-DTESTS_UNDER_WINE",
]
# The cmocka that is linked is an older one, whose header needs these before it.
LINKED_TEST_FLAGS = ["-isystem", "cmocka/include"] + [
    f"-include{name}.h" for name in ("setjmp", "stdarg", "stddef", "stdint", "stdio")
]
RULES = f"""\
rule compile
  command = $compiler -MD -MF $out.d -c -o $out
  depfile = $out.d
  description = Compiling $in for Windows
rule check
  command = $compiler -MD -MF $out.d -MT $out -fsyntax-only && touch $out
  depfile = $out.d
  description = Checking $in for Windows
rule resource
  command = {TOOLS}windres $in $out
rule cmocka
  command = {TOOLS}gcc-posix {" ".join(FLAGS)} -w -Icmocka/include -DHAVE_SIGNAL_H $
    -DHAVE_INTTYPES_H -DHAVE_MALLOC_H -c $in -o $out
rule import_library
  command = echo EXPORTS $functions > $out.def && {TOOLS}dlltool -d $out.def -D $dll -l $out
rule specs
  command = {TOOLS}gcc-posix -dumpspecs | sed s/-lmsvcrt/-lucrt/ > $out
rule link
  command = {TOOLS}g++-posix -specs=ucrt.specs -static-libgcc -static-libstdc++ -o $out $in

build cmocka.o: cmocka cmocka/src/cmocka.c
build ucrt.specs: specs
build vulkan.a: import_library
  dll = vulkan-1.dll
  functions = vkGetInstanceProcAddr
"""


def escape(path: Path | str) -> str:
    return re.sub(r"([$ :])", r"$\1", str(path))


def cross_command(native: str, source: str, flags: list[str]) -> str:
    words = iter(shlex.split(native)[1:])
    command = [TOOLS + ("gcc-posix" if source.endswith(".c") else "g++-posix"), *flags]
    for word in words:
        if word in ("-o", "-c"):
            next(words)
        elif word == "-isystem":  # The dependencies' headers must not hide those of Windows.
            command += ["-idirafter", next(words)]
        elif word.startswith("-DCULET_VULKAN_DATA_DIR="):  # It holds drivers for Linux.
            command.append('-DCULET_VULKAN_DATA_DIR=""')
        elif not re.fullmatch(r"-O.?|-g1?|-fPI[CE]", word):
            command.append(word)
    return shlex.join([*command, source]).replace("$", "$$")


def objects_of(native: Path, program: str) -> list[str]:
    """The objects of a native test program, and those of the static libraries that it links."""
    objects = []
    pending = [f"tests/{program}"]
    while pending:
        query = [str(ROOT / ".env/bin/ninja"), "-C", str(native), "-t", "query", pending.pop()]
        inputs = subprocess.check_output(query, text=True).partition("  outputs:")[0]
        objects += re.findall(r"^    (\S+\.o)$", inputs, re.MULTILINE)
        pending += re.findall(r"^    \| (lib/\S+\.a)$", inputs, re.MULTILINE)
    return objects


def main() -> None:
    native, windows = (Path(folder).resolve() for folder in sys.argv[1:3])
    programs = {name: objects_of(native, name) for name in sys.argv[3:]}
    linked = {name for objects in programs.values() for name in objects}

    lines = [RULES, f"build utf8.o: resource {escape(ROOT / 'apps/support/utf8.rc')}"]
    for entry in json.loads((native / "compile_commands.json").read_text()):
        output = str((native / entry["output"]).relative_to(native))
        if output.startswith("python/"):  # which is for Linux alone
            continue
        rule = "compile" if output in linked else "check"
        is_linked_test = output in linked and output.startswith("tests/")
        flags = FLAGS + LINKED_TEST_FLAGS if is_linked_test else FLAGS
        lines.append(f"build {rule}/{escape(output)}: {rule} {escape(entry['file'])}")
        lines.append(f"  compiler = {cross_command(entry['command'], entry['file'], flags)}")
    for name, objects in programs.items():
        inputs = " ".join(f"compile/{escape(each)}" for each in objects)
        lines.append(f"build {name}.exe: link {inputs} utf8.o cmocka.o vulkan.a | ucrt.specs")
    (windows / "build.ninja").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

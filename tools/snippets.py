"""Checks that each C snippet in README.md and docs/ is a run of lines from a file in examples/.

The examples are built and run, so the snippets cannot go stale. Indentation is ignored.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SNIPPET = re.compile(r"^ *```c\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def unindented(text: str) -> str:
    return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"


def main() -> int:
    examples = [unindented(path.read_text("utf-8")) for path in ROOT.glob("examples/*.[ch]")]
    count = strays = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text("utf-8")
        for snippet in SNIPPET.finditer(text):
            count += 1
            if not any(unindented(snippet[1]) in example for example in examples):
                strays += 1
                line = text.count("\n", 0, snippet.start()) + 1
                print(f"{page.relative_to(ROOT)}:{line}: this snippet is in no example")
    print(f"{count - strays} of {count} snippets are from the examples")
    return 1 if strays or not count else 0


if __name__ == "__main__":
    sys.exit(main())

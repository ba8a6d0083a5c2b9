"""Check that includes follow the layers of the source tree: check_includes.py ROOT"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# Each folder of src/ may include from itself and from those before it.
LAYERS = ["base", "gpu", "graph", "scene", "view", "frame"]
LAYERS += ["upload", "cull", "raster", "shade", "resolve", "diagnostics", "renderer"]
# The stages of a frame know nothing of each other, but for these.
STAGES = {"upload": [], "cull": [], "raster": ["cull"], "shade": [], "resolve": []}
SOURCE_SUFFIXES = {".c", ".h", ".cpp"}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def allowed_folders() -> dict[str, list[str]]:
    """Map each checked folder to the folders that it may include from."""
    allowed = {"include": ["include"], "common": ["common"]}
    allowed |= {folder: ["include", "common", folder] for folder in ("import", "apps")}
    for index, layer in enumerate(LAYERS):
        unknown = STAGES.keys() - {layer, *STAGES[layer]} if layer in STAGES else set()
        lower = [f"src/{name}" for name in LAYERS[: index + 1] if name not in unknown]
        allowed[f"src/{layer}"] = ["include", "common", "shaders/shared", *lower]
    return allowed


def project_includes(root: Path, source: Path) -> Iterator[tuple[int, Path]]:
    """Yield the line number and the target, relative to root, of each include of our own files."""
    # A source's own part of the tree comes first, since another may have a header of the same name.
    own_top = root / source.relative_to(root).parts[0]
    search_path = [source.parent, *sorted(path for path in own_top.glob("*") if path.is_dir())]
    search_path += [root / "import"] if own_top.name == "import" else []
    search_path += [root / "include", root / "src", root / "shaders", root]
    search_path += [root / "src" / layer for layer in LAYERS] + [root / "import"]
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), start=1):
        if match := INCLUDE.match(line):
            candidates = ((folder / match[1]).resolve() for folder in search_path)
            target = next((path for path in candidates if path.is_file()), None)
            if target and target.is_relative_to(root):
                yield number, target.relative_to(root)


def violations(root: Path) -> Iterator[str]:
    allowed = allowed_folders()
    for top in ("include", "common", "src", "import", "apps"):
        for source in sorted((root / top).rglob("*")):
            if source.suffix not in SOURCE_SUFFIXES:
                continue
            name = source.relative_to(root)
            home = next((folder for folder in allowed if name.is_relative_to(folder)), None)
            if home is None:
                yield f"{name}: is in none of the layers ({', '.join(LAYERS)})"
                continue
            for number, target in project_includes(root, source):
                if not any(target.is_relative_to(folder) for folder in allowed[home]):
                    yield f"{name}:{number}: {home}/ may not include {target}"


# What each folder of import/ may include besides itself. Only a file at its top joins them all.
IMPORT_LAYERS = {
    "base": [],
    "decode": ["base"],
    "text": ["base"],
    "cook": ["base"],
    "model": ["base"],
    "gltf": ["base", "decode", "model"],
    "assimp": ["base", "decode", "text", "model"],
    "cooked": ["base", "cook", "model"],
    "trajectory": ["base"],
    "hdr": ["base"],
}
READERS = ("gltf", "assimp", "cooked", "trajectory")


def import_violations(root: Path) -> Iterator[str]:
    """Check the layers of import/, and that its files, each with its header, form no cycle."""
    uses: dict[Path, list[Path]] = {}
    for source in sorted((root / "import").glob("*/**/*")):
        if source.suffix not in SOURCE_SUFFIXES:
            continue
        name = source.relative_to(root)
        home, module = name.parts[1], name.with_suffix("")
        if home not in IMPORT_LAYERS:
            yield f"{name}: is in none of the layers ({', '.join(IMPORT_LAYERS)})"
            continue
        if home not in READERS and "<jansson.h>" in source.read_text(encoding="utf-8"):
            yield f"{name}: only a reader may know JSON"
        for number, target in project_includes(root, source):
            if target.parts[0] != "import" or target.with_suffix("") == module:
                continue
            if target.parts[1] in (home, *IMPORT_LAYERS[home]):
                uses.setdefault(module, []).append(target.with_suffix(""))
            else:
                yield f"{name}:{number}: import/{home}/ may not include {target}"
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as cycle:
        yield "these include each other: " + ", ".join(sorted(set(map(str, cycle.args[1]))))


if __name__ == "__main__":
    tree = Path(sys.argv[1]).resolve()
    sys.exit("\n".join([*violations(tree), *import_violations(tree)]) or None)

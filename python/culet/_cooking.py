"""Writing cooked files."""

from concurrent.futures import ThreadPoolExecutor
from ctypes import addressof, byref

from . import _inputs
from . import _library as c
from . import _structs as s
from ._inputs import Path
from ._placements import model_file
from ._progress import stage_bar


def cook(
    source: Path,
    path: Path,
    *,
    root: Path | None = None,
    scene: str | int | None = None,
    variant: str | int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> None:
    """Writes a model's file as a cooked one, which `Scene` opens at once and streams.

    It needs no device. The keywords are as the command's options, and `progress` as in `render()`.
    """
    error = s.error()
    desc = s.model_desc(**vars(model_file(source, root, scene, variant)), error=addressof(error))
    desc.threads = 0 if threads is None else _inputs.count("threads", threads, 1024)
    # On a thread of its own, since ctypes would swallow a KeyboardInterrupt within a report.
    with stage_bar(progress) as report, ThreadPoolExecutor(1) as worker:
        desc.progress.report = s.progress_function(report)
        result = worker.submit(c.model_cook, byref(desc), _inputs.c_string("path", path)).result()
    c.check(result, error)

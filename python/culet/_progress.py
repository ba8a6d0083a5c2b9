"""Progress bars, by default on a terminal once a call has taken a second."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any


@contextlib.contextmanager
def _bar(is_shown: bool | None, **style: Any) -> Iterator[Any]:
    if not (sys.stderr and sys.stderr.isatty() if is_shown is None else is_shown):
        yield None
        return
    from tqdm import tqdm  # which most runs never need

    with tqdm(delay=0 if is_shown else 1, leave=is_shown, **style) as bar:
        yield bar


@contextlib.contextmanager
def progress_bar(total: int, is_shown: bool | None) -> Iterator[Callable[[int], object]]:
    """Yields a function that takes how many more pictures are done."""
    with _bar(is_shown, total=total, unit=" pictures") as bar:
        yield (lambda _: None) if bar is None else bar.update


@contextlib.contextmanager
def stage_bar(is_shown: bool | None) -> Iterator[Callable[[object, bytes, int, int], None]]:
    """Yields a function that is called as a culet_progress is."""
    with _bar(is_shown, unit="", unit_scale=True) as bar:

        def report(_: object, stage: bytes, done: int, total: int) -> None:
            if bar is not None:
                bar.desc, bar.total = stage.decode(), total
                bar.update(done - bar.n)

        yield report

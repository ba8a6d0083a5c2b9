"""The `culet` script. It lies outside the package so as to start without importing NumPy."""

import importlib.util
import sys


def main() -> None:
    spec = importlib.util.find_spec("culet")
    assert spec
    sys.modules["culet"] = importlib.util.module_from_spec(spec)  # __init__.py is not run
    importlib.import_module("culet.__main__").main()

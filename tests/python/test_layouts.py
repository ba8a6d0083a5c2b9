"""What the package says of the C API is what the headers say."""

import ctypes
import subprocess
from pathlib import Path

from culet import _drawing, _library, _structs

INCLUDE = Path(__file__).resolve().parents[2] / "include"


def test_structs_and_constants_match_the_headers():
    claims = []
    for struct in vars(_structs).values():
        if isinstance(struct, type) and issubclass(struct, ctypes.Structure):
            name = struct.__name__
            claims.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
            for field, kind in struct._fields_:
                claims.append(f"offsetof({name}, {field}) == {getattr(struct, field).offset}")
                claims.append(f"sizeof((({name} *)0)->{field}) == {ctypes.sizeof(kind)}")
    claims += [
        f"CULET_{n} == {v}" for n, v in vars(_library).items() if n.isupper() and n[0] != "_"
    ]
    spelled = {"color": "RGBA8", "flow": "MOTION"}
    for output in _drawing._OUTPUTS:
        claims.append(f"CULET_{spelled.get(output.name, output.name.upper())} == {output.number}")
    claims.append(f"CULET_ERROR_OUTSIDE_ROOT == {max(_library._EXCEPTIONS)}")
    assert len(claims) > 500

    lines = [f"#include <culet/culet_{name}.h>" for name in ("hdr", "import", "pick", "trajectory")]
    lines += [f'_Static_assert({claim}, "{claim}");' for claim in claims]
    command = ["cc", "-fsyntax-only", "-xc", f"-I{INCLUDE}", "-"]
    subprocess.run(command, input="\n".join(lines), text=True, check=True)

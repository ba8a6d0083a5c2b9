"""The sun, the sky and lamps. Colours are linear, and not limited to 1."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _inputs
from . import _library as c
from . import _structs as s


@dataclass(frozen=True)
class Environment:
    """What is None is as on a clear day."""

    sun: ArrayLike | None = None  # the direction towards it
    sun_color: ArrayLike | None = None  # its illuminance
    zenith: ArrayLike | None = None
    horizon: ArrayLike | None = None
    ground: ArrayLike | None = None


@dataclass(frozen=True)
class Light:
    """As in glTF. It casts no shadow."""

    kind: Literal["point", "spot", "directional"] = "point"
    position: ArrayLike = (0, 0, 0)
    direction: ArrayLike = (0, 0, -1)
    color: ArrayLike = (1, 1, 1)  # its illuminance at distance 1
    range: float | None = None
    angles: tuple[float, float] = (0, 45)  # of a spot, in degrees: where it starts and ends fading
    world: int | None = None  # all


def environment_desc(environment: Environment) -> Any:
    desc = c.environment_defaults()
    for name, value in vars(environment).items():
        if value is not None:
            field = {"sun": "to_sun", "sun_color": "sun"}.get(name, name)
            getattr(desc, field)[:] = _inputs.finite(name, value, "3")
    return desc


def light_desc(light: Light, worlds: int | None) -> Any:
    world = 0
    if light.world is not None:
        world = int(_inputs.indices("world", light.world, worlds or 1, "")) + (worlds is not None)
    return s.light_desc(
        _inputs.choice("kind", light.kind, ("point", "spot", "directional")),
        *(
            tuple(_inputs.finite(n, getattr(light, n), "3"))
            for n in ("position", "direction", "color")
        ),
        light.range or 0,
        *map(math.radians, _inputs.finite("angles", light.angles, "2")),
        world,
    )

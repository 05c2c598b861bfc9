"""What a visitor can do to the automaton. All but `forget` reach the twin too."""

from typing import Annotated, Literal

from msgspec import Struct

from pylagoon.core.schema import about, by_name
from pylagoon.worlds.automaton.kernels.cells import ILL_STATE
from pylagoon.worlds.automaton.learning.gallery import SLOTS
from pylagoon.worlds.automaton.settings import Pattern

AtX = Annotated[float, about("From the left, as a share of the side", 0, 1)]
AtY = Annotated[float, about("From the bottom, as a share of the side", 0, 1)]
Radius = Annotated[float, about("As a share of the side", 0, 1)]


class Paint(Struct):
    """Set a disc of cells to one state."""

    x: AtX
    y: AtY
    radius: Radius = 0.03
    state: Annotated[int, about("From just infected to ill", 1, ILL_STATE)] = ILL_STATE


class Erase(Struct):
    """Make a disc of cells healthy."""

    x: AtX
    y: AtY
    radius: Radius = 0.08


class Shock(Struct):
    """Add 1 or 2 to each k, and -2 to 2 to g."""


class Tune(Struct):
    """Set one knob of the rule."""

    knob: Annotated[Literal["g", "k1", "k2"], about("Which knob")]
    value: Annotated[int, about("g is 1 to 30 and each k 1 to 15. Drift widens them.", -7, 38)]


class Reset(Struct):
    """Begin again from a pattern and the usual rule. What was learned is kept."""

    pattern: Pattern = "sparse"


class Restore(Struct):
    """Go back to one of the greatest hits."""

    slot: Annotated[int, about("Its place in the gallery", 0, SLOTS - 1)]


class Forget(Struct):
    """Put the model, the value map and all else that was learned back to nothing."""


COMMANDS = by_name(Paint, Erase, Shock, Tune, Reset, Restore, Forget)

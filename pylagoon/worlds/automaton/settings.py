"""The automaton's settings. The page's controls, URLs, `--set` and the docs all come from here."""

from typing import Annotated, Any, Literal

from msgspec import Struct

from pylagoon.core.schema import about
from pylagoon.worlds.automaton.kernels.cells import LARGEST_SIZE

Pattern = Annotated[
    Literal["sparse", "dense", "noise", "point", "dots", "ring", "waves", "cross"],
    about("The starting pattern"),
]


class Settings(Struct, frozen=True):
    preset: Annotated[
        Literal["default", "classic"], about("The default controller, or the classic baseline")
    ] = "default"
    size: Annotated[int, about("Cells along a side", 16, LARGEST_SIZE)] = 144
    pattern: Pattern = "sparse"
    symmetry: Annotated[
        Literal["eightfold", "fourfold", "none"], about("The starting pattern's symmetry")
    ] = "eightfold"
    edges: Annotated[Literal["mirror", "wrap"], about("What lies beyond an edge")] = "mirror"
    disturbance: Annotated[
        Literal["calm", "shocks", "drift"],
        about("Shocks raise k1 and k2. Drift adds hidden offsets to the rule.", live=True),
    ] = "calm"
    twin: Annotated[bool, about("Run a copy of the grid with no controller", live=True)] = False
    controller: Annotated[bool, about("Let the agents learn and move the rule", live=True)] = True
    rescue: Annotated[
        bool, about("Restore a dead grid, and jump to a new rule when stuck", live=True)
    ] = True
    fields: Annotated[bool, about("Let the rule vary across the grid", live=True)] = False
    model: Annotated[
        Literal["replay", "classic", "untrained"],
        about("A model with history and replay, one with neither, or one that never learns"),
    ] = "replay"
    goal: Annotated[Literal["interest", "complexity"], about("What the agents seek", live=True)] = (
        "interest"
    )
    tactics: Annotated[
        Literal["careful", "classic"],
        about("How moves are weighed, and what counts as boring or dangerous", live=True),
    ] = "careful"
    agents: Annotated[
        Literal["both", "explorer", "exploiter"], about("Who takes turns", live=True)
    ] = "both"
    hold: Annotated[bool, about("Allow the move that changes nothing", live=True)] = True
    value_map: Annotated[bool, about("Count the value of where a move leads", live=True)] = True
    lookahead: Annotated[bool, about("Count the best move after a move", live=True)] = True
    boredom: Annotated[bool, about("Explore more when little changes", live=True)] = True
    flee: Annotated[bool, about("Let dangerous trends override the agents", live=True)] = True
    haven: Annotated[bool, about("Flee toward rules that lately did well", live=True)] = True


PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "classic": {
        "model": "classic",
        "goal": "complexity",
        "tactics": "classic",
        "hold": False,
        "haven": False,
    },
}

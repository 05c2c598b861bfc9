"""What a world offers, so that `single.py` and `vector.py` can make environments of it."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Protocol

from gymnasium import Space

from pylagoon import worlds
from pylagoon.core.errors import BadInput, unknown
from pylagoon.core.schema import options
from pylagoon.core.state import Array


class Batch(Protocol):
    """Copies of a world that step together. Nothing restarts by itself.

    The spaces are those of one copy. Every array has a row for each, and is the caller's to keep.
    """

    # The world seeds from which an episode is drawn, unless the caller names one.
    training_seeds: ClassVar[range]
    steps_per_second: ClassVar[int]
    observation_space: Space[Any]
    action_space: Space[Any]

    def __init__(self, count: int, /, **settings: Any) -> None: ...

    def reset(self, index: int, world_seed: int) -> None: ...

    def step(self, actions: Array) -> tuple[Array, Array, Array]:
        """Take checked actions. Returns the rewards, terminations and truncations."""

    def observe(self) -> Array | dict[str, Array]: ...

    def info(self) -> dict[str, Array]: ...

    def pictures(self) -> list[Array]:
        """Rows of RGB bytes, for each copy. Drawing changes nothing."""


def metadata_for(batch: type[Batch]) -> dict[str, Any]:
    return {"render_modes": ["rgb_array"], "render_fps": batch.steps_per_second}


def heeded_settings(world: str, given: Mapping[str, Any], heeded: Collection[str]) -> Any:
    """A world's settings. One that an environment would ignore is refused."""
    known = options(worlds.world_class(world).settings_type)
    for name in given:
        if name not in known:
            raise unknown("setting", name, heeded)
        if name not in heeded:
            raise BadInput(f"The setting {name!r} has no effect on this environment.")
    return worlds.settings_for(world, given)

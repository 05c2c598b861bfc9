"""What a world must offer, for the run, the page and the command line to drive it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol, runtime_checkable

import msgspec
from numpy.typing import ArrayLike

from pylagoon.core.archive import Archive
from pylagoon.core.frame import Field

# None marks a figure that has no value yet.
Metrics = dict[str, float | None]


class World(Protocol):
    """A world is also `Stateful`. Only `tick`, `apply` and `retune` may change its state."""

    # A frozen struct. Annotate its fields, and those of commands, with `schema.about`.
    settings_type: ClassVar[type[msgspec.Struct]]
    # For each choice of a setting named `preset`, how it differs from the defaults. May be empty.
    presets: ClassVar[Mapping[str, Mapping[str, Any]]]
    commands: ClassVar[Mapping[str, type[msgspec.Struct]]]
    # Raise it when the same seed, settings and commands no longer give the same run.
    rules_version: ClassVar[int]
    ticks_per_second: ClassVar[float]
    # Ticks between the rows of metrics that the charts and CSV files show.
    history_every: ClassVar[int]

    def __init__(self, seed: int, settings: Any) -> None: ...

    def tick(self) -> None:
        """Take one fixed step, learning included."""

    def apply(self, command: Any) -> None:
        """Carry out one of `commands`, or raise BadInput having changed nothing."""

    def retune(self, settings: Any) -> None:
        """Go on with settings that differ only in their live fields."""

    def verify(self) -> None:
        """Raise BadInput if state from a file would send a kernel out of bounds."""

    def metrics(self) -> Metrics:
        """The figures of this moment, always under the same keys."""

    def scenery(self) -> dict[str, Any]:
        """What the page needs once: JSON values and arrays that never change."""

    def frame_fields(self) -> Sequence[Field]: ...

    def frame(self) -> Mapping[str, ArrayLike]:
        """A value for each of `frame_fields`."""

    def report(self, focus: int | None) -> dict[str, Any]:
        """What the page's panels show, with details of the thing whose id is `focus`."""


@runtime_checkable
class Host(Protocol):
    """A world that can also show a policy which was trained elsewhere."""

    def adopt(self, file: Archive) -> None:
        """Let it play from now on, or raise BadInput having changed nothing."""

"""The automaton as a `World`: the grid, its twin, the controller and the gallery."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from pylagoon.core.errors import BadInput
from pylagoon.core.frame import Field
from pylagoon.core.state import Stateful, restore, state_of, within
from pylagoon.core.world import Metrics
from pylagoon.worlds.automaton import frame, report
from pylagoon.worlds.automaton.commands import (
    COMMANDS,
    Erase,
    Forget,
    Paint,
    Reset,
    Restore,
    Shock,
    Tune,
)
from pylagoon.worlds.automaton.learning.controller import Controller
from pylagoon.worlds.automaton.learning.gallery import Gallery
from pylagoon.worlds.automaton.learning.journal import Journal
from pylagoon.worlds.automaton.learning.rescue import Rescuer
from pylagoon.worlds.automaton.learning.sculptor import MOVES_PER_STROKE, Sculptor
from pylagoon.worlds.automaton.rules.disturbances import Disturbances, prepare
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.knobs import NAMES, TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.twin import Twin
from pylagoon.worlds.automaton.settings import PRESETS, Settings

# In a saved run. So many ticks take days at top speed.
LARGEST_NUMBER = 2e9


class AutomatonWorld(Stateful):
    settings_type: ClassVar = Settings
    presets: ClassVar = PRESETS
    commands: ClassVar = COMMANDS
    rules_version: ClassVar = 1
    ticks_per_second: ClassVar = 10
    history_every: ClassVar = TICKS_PER_MOVE

    def __init__(self, seed: int, settings: Settings) -> None:
        def new_grid() -> Grid:
            wraps = settings.edges == "wrap"
            return Grid(seed, settings.size, settings.pattern, settings.symmetry, wraps)

        self._seed = seed
        self.settings = settings
        self.grid = new_grid()
        self.twin = Twin(new_grid())
        self.disturbances = Disturbances(seed)
        self.controller = Controller(seed, settings, self.grid)
        self.sculptor = Sculptor(seed)
        self.gallery = Gallery(self.grid)
        self.rescuer = Rescuer(seed)
        self.journal = Journal()
        self.retune(settings)

    @property
    def grids(self) -> list[Grid]:
        return [self.grid, self.twin.grid] if self.settings.twin else [self.grid]

    def tick(self) -> None:
        # Deciding comes first, so that whoever looks between ticks sees a grid before its rescue.
        if self.grid.ticks and self.grid.ticks % TICKS_PER_MOVE == 0:
            self._decide()
        grids = self.grids
        for grid in grids:
            grid.tick()
        self.disturbances.tick(self.settings.disturbance, grids)

    def _decide(self) -> None:
        grid, controller, settings = self.grid, self.controller, self.settings
        if settings.twin:
            self.twin.keep_score(grid)
        self.gallery.consider(grid)
        if settings.controller:
            controller.learn()
        if rescue := self.rescuer.attend(grid, self.gallery, controller.map, settings):
            self.journal.write(grid.ticks, "rescue", rescue, grid.knobs)
        if not settings.controller:
            return
        controller.move(self.journal)
        if settings.fields and controller.decisions % MOVES_PER_STROKE == 0:
            stroke = self.sculptor.sculpt(grid, controller)
            self.journal.write(grid.ticks, "fields", stroke, grid.knobs)

    def apply(self, command: msgspec.Struct) -> None:
        match command:
            case Forget():
                blank = Controller(self._seed, self.settings, self.grid)
                restore(self.controller, state_of(blank))
            case Shock():
                self.disturbances.shock(self.grids)
            case _:
                for grid in self.grids:
                    self._apply_to(grid, command)

    def _apply_to(self, grid: Grid, command: msgspec.Struct) -> None:
        match command:
            case Paint(x, y, radius, state):
                grid.paint(x, y, radius, state)
            case Erase(x, y, radius):
                grid.paint(x, y, radius, 0)
            case Tune(knob, value):
                grid.tune(NAMES.index(knob), value)
            case Reset(pattern):
                grid.reset(pattern)
            case Restore(slot):
                self.gallery.restore(slot, grid)

    def retune(self, settings: Settings) -> None:
        if settings.twin and not self.settings.twin:
            self.twin.split_from(self.grid)
        if self.settings.fields and not settings.fields:
            self.grid.fields[:] = self.twin.grid.fields[:] = 0
        self.settings = self.controller.settings = settings
        for grid in self.grids:
            prepare(grid, settings.disturbance)

    def verify(self) -> None:
        parts = (self.grid, self.twin.grid, self.controller, self.gallery, self.journal)
        is_counted = within(self.rescuer.counts, self.grid.ticks // TICKS_PER_MOVE + 1)
        if not (_is_moderate(self) and is_counted and all(part.is_sound() for part in parts)):
            raise BadInput("The state does not fit this world: a cell or figure is out of range.")

    def metrics(self) -> Metrics:
        return report.metrics(self)

    def report(self, focus: int | None) -> dict[str, Any]:
        return report.details(self)

    def scenery(self) -> dict[str, Any]:
        return frame.scenery(self.settings)

    def frame_fields(self) -> Sequence[Field]:
        return frame.fields(self.settings)

    def frame(self) -> Mapping[str, ArrayLike]:
        return frame.values(self)


def _is_moderate(world: AutomatonWorld) -> bool:
    """No number is NaN, or so large that it could overflow. A random stream may hold any bits."""
    return all(
        np.abs(leaf.astype(np.float64)).max() <= LARGEST_NUMBER
        for path, leaf in state_of(world).items()
        if leaf.dtype != np.uint8 and not path.endswith("stream.state")
    )


WORLD = AutomatonWorld

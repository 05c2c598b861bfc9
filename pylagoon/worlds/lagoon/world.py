"""The lagoon as a `World`: the real lagoon, its untrained twin, the learner and the checks."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
from numpy.typing import ArrayLike

from pylagoon.core.errors import BadInput
from pylagoon.core.frame import Field
from pylagoon.core.state import Stateful, is_finite
from pylagoon.core.world import Metrics
from pylagoon.worlds.lagoon import frame, report
from pylagoon.worlds.lagoon.commands import COMMANDS, Forget
from pylagoon.worlds.lagoon.learning.checks import Checks
from pylagoon.worlds.lagoon.learning.foresight import Foresight
from pylagoon.worlds.lagoon.learning.trainer import GENERATION_TICKS, Trainer
from pylagoon.worlds.lagoon.rules.grid import TICKS_PER_SECOND
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Lagoon
from pylagoon.worlds.lagoon.rules.water import WEATHERS
from pylagoon.worlds.lagoon.settings import PRESETS, Settings


class LagoonWorld(Stateful):
    settings_type: ClassVar = Settings
    presets: ClassVar = PRESETS
    commands: ClassVar = COMMANDS
    rules_version: ClassVar = 1
    ticks_per_second: ClassVar = TICKS_PER_SECOND
    history_every: ClassVar = GENERATION_TICKS

    def __init__(self, seed: int, settings: Settings) -> None:
        def new_lagoon() -> Lagoon:
            return Lagoon(seed, settings.weather, settings.fish)

        self.lagoon = new_lagoon()
        # None or one. It has the same seed, so it gets the same blooms.
        self.twins = [new_lagoon()] if settings.twin else []
        self.foresight = Foresight(self.lagoon, spare=new_lagoon())
        self.trainer = Trainer(seed, self.lagoon, self.foresight, settings)
        self.checks = Checks(seed, self.lagoon, settings)

    def tick(self) -> None:
        habits = self.trainer.habits
        self.lagoon.tick(habits)
        for twin in self.twins:
            twin.tick(UNTRAINED)
        self.foresight.watch()
        self.trainer.tick()
        self.checks.tick(habits)

    def apply(self, command: msgspec.Struct) -> None:
        if isinstance(command, Forget):
            self.trainer.forget()
            self.checks.start_afresh()
            return
        for lagoon in (self.lagoon, *self.twins):
            lagoon.apply(command)

    def retune(self, settings: Settings) -> None:
        if settings.habit != self.trainer.settings.habit:
            self.checks.start_afresh()
        self.trainer.settings = settings
        for lagoon in (self.lagoon, *self.twins):
            lagoon.water.weather = WEATHERS.index(settings.weather)

    def verify(self) -> None:
        lagoons = (self.lagoon, *self.twins, self.foresight.exact.lagoon)
        learning = self.foresight.is_sound() and self.trainer.is_sound() and self.checks.is_sound()
        if not (learning and is_finite(self) and all(lagoon.is_sound() for lagoon in lagoons)):
            raise BadInput("The state does not fit this world: a number is out of range.")

    def metrics(self) -> Metrics:
        return report.metrics(self)

    def report(self, focus: int | None) -> dict[str, Any]:
        return report.details(self, focus)

    def scenery(self) -> dict[str, Any]:
        return frame.scenery(self.lagoon)

    def frame_fields(self) -> Sequence[Field]:
        return frame.fields(self.trainer.settings)

    def frame(self) -> Mapping[str, ArrayLike]:
        return frame.values(self)


WORLD = LagoonWorld

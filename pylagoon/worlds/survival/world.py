"""Survival as a `World`: the camp that is shown, the trainer behind it, and the checks."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
from numpy.typing import ArrayLike

from pylagoon.core.archive import Archive
from pylagoon.core.errors import BadInput
from pylagoon.core.frame import Field
from pylagoon.core.state import Stateful, within
from pylagoon.core.world import Metrics
from pylagoon.learn.policy import Policy
from pylagoon.learn.ppo import MOST_COUNTED
from pylagoon.worlds.survival import frame, report
from pylagoon.worlds.survival.camp import Camp
from pylagoon.worlds.survival.commands import COMMANDS
from pylagoon.worlds.survival.learning.checks import Check
from pylagoon.worlds.survival.learning.policyfile import TrainedPolicy, policy_in
from pylagoon.worlds.survival.learning.trainer import Trainer
from pylagoon.worlds.survival.settings import PRESETS, Settings


class SurvivalWorld(Stateful):
    settings_type: ClassVar = Settings
    presets: ClassVar = PRESETS
    commands: ClassVar = COMMANDS
    rules_version: ClassVar = 1
    ticks_per_second: ClassVar = 30
    history_every: ClassVar = 30

    def __init__(self, seed: int, settings: Settings) -> None:
        self.settings = settings
        self.ticks = 0
        self.trainer = Trainer(seed, settings)
        self.camp = Camp(seed, settings, self.trainer.predators)
        self.calm_check = Check(settings, "none", self.policy)
        self.wolf_check = Check(settings, settings.predators, self.policy)
        self._guest: TrainedPolicy | None = None

    @property
    def policy(self) -> Policy:
        return self.trainer.ppo.policy

    @property
    def own(self) -> TrainedPolicy:
        return TrainedPolicy(self.policy, self.settings, self.trainer.ppo.samples)

    @property
    def guest(self) -> TrainedPolicy | None:
        """A policy from a file, which plays the camp in place of the world's own."""
        return self._guest

    def adopt(self, file: Archive) -> None:
        self._guest = policy_in(file)

    def tick(self) -> None:
        self.trainer.tick()
        self.calm_check.tick("none")
        self.wolf_check.tick(self.settings.predators)
        self._follow_curriculum()
        if self.ticks % frame.TICKS_PER_STEP == 0:
            shown = self._guest or self.own
            self.camp.step(shown.act, shown.observe)
        self.ticks += 1

    def _follow_curriculum(self) -> None:
        """The camp has the predators among which its policy learns, or learned."""
        predators = self._guest.settings.predators if self._guest else self.trainer.predators
        if self.camp.predators != predators:
            self.camp.worlds.set_predators(0, predators)

    def apply(self, command: msgspec.Struct) -> None:
        self.camp.apply(command)

    def retune(self, settings: Settings) -> None:
        if settings.predators != self.settings.predators:
            self.wolf_check.start_afresh(settings.predators)
        self.settings = settings
        self.trainer.retune(settings)
        self.camp.worlds.retune(settings)
        for trial in (*self.calm_check.trials, *self.wolf_check.trials):
            trial.worlds.retune(settings)
        self._follow_curriculum()

    def verify(self) -> None:
        parts = (self.trainer, self.camp, self.calm_check, self.wolf_check)
        if not (within(self.ticks, MOST_COUNTED) and all(part.is_sound() for part in parts)):
            raise BadInput("The state does not fit this world: a place or count is out of range.")

    def metrics(self) -> Metrics:
        return report.metrics(self)

    def report(self, focus: int | None) -> dict[str, Any]:
        return report.details(self, focus)

    def scenery(self) -> dict[str, Any]:
        return frame.scenery(self.camp)

    def frame_fields(self) -> Sequence[Field]:
        return frame.fields(self.camp)

    def frame(self) -> Mapping[str, ArrayLike]:
        return frame.values(self.camp, self.ticks)


WORLD = SurvivalWorld

"""The two kinds of habit: their senses, which weights learn, and how."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pylagoon.core.state import Array
from pylagoon.learn.evolution import Recipe, rank_advantages, score_advantages
from pylagoon.worlds.lagoon.kernels.senses import SENSE_SLOTS

TURN, SPEED = 0, 1


class Sense(NamedTuple):
    label: str
    help: str
    # The one thing its weight may learn to change. None keeps it at zero.
    drives: int | None


@dataclass(frozen=True)
class Habit:
    keen: bool
    senses: tuple[Sense, ...]  # in the order of kernels/senses.py
    recipe: Recipe
    # Practice starts anywhere in the species' water, and not only where its rays are.
    roams: bool

    @cached_property
    def learning(self) -> list[int]:
        """The senses whose weights learn."""
        return [index for index, sense in enumerate(self.senses) if sense.drives is not None]

    @cached_property
    def _places(self) -> Array:
        drives = [sense.drives for sense in self.senses if sense.drives is not None]
        places: Array = np.array(drives) * SENSE_SLOTS + self.learning
        return places

    def spell_out(self, learned: Array) -> Array:
        """From rows of the weights that learn to (row, turn or speed, sense)."""
        rows = learned.reshape(-1, len(self.learning))
        weights = np.zeros((len(rows), 2 * SENSE_SLOTS))
        weights[:, self._places] = rows
        return weights.reshape(-1, 2, SENSE_SLOTS)


CLASSIC = Habit(
    keen=False,
    senses=(
        Sense("Scent", "Scent on the left against the right", TURN),
        Sense("Taste", "Plankton at the mouth", None),
        Sense("Nettles", "Nettles on the left against the right", TURN),
        Sense("Current", "Water that pushes to the left", None),
        Sense("Edge", "The edge of its water on the left against the right", None),
        Sense("Urge", "Always the same", None),
    ),
    recipe=Recipe(rank_advantages, 0.1, 0.003, 4.0, first_sigma=0.3, sigma_range=(0.15, 0.5)),
    roams=False,
)

# A ray is the same on both sides, so senses that compare sides steer and the rest set the speed.
KEEN = Habit(
    keen=True,
    senses=(
        Sense("Scent", "Scent on the left against the right, where the food is good", TURN),
        Sense("Food near", "Plankton seen just ahead, left against right", TURN),
        Sense("Food far", "Plankton seen further ahead, left against right", TURN),
        Sense("Food beside", "Plankton seen off the wing tips, left against right", TURN),
        Sense("Far scent", "How far round to the left the far scent grows", TURN),
        Sense("Richer water", "The same, when it promises more than is here", TURN),
        Sense("Nettle in way", "A nettle on its course, left against right", TURN),
        Sense("Nettle close", "A nettle close by, left against right", TURN),
        Sense("Edge", "The edge of its water on the left against the right", TURN),
        Sense("Current", "Water that pushes to the left", TURN),
        Sense("Taste", "Plankton at the mouth", SPEED),
        Sense("Food near", "Plankton seen just ahead against that at the mouth", SPEED),
        Sense("Food far", "Plankton seen further ahead against that at the mouth", SPEED),
        Sense("Far scent", "The far scent ahead against behind", SPEED),
        Sense("Richer water", "The same, when it promises more than is here", SPEED),
        Sense("Nettle close", "A nettle close by, ahead against behind", SPEED),
        Sense("Edge", "The edge of its water close ahead", SPEED),
        Sense("Urge", "Always the same", SPEED),
    ),
    recipe=Recipe(
        score_advantages,
        0.15,
        0.003,
        6.0,
        first_sigma=0.3,
        sigma_range=(0.15, 0.5),
        settles_after=60,
    ),
    roams=True,
)

"""The newest decisions and rescues, each with its reason."""

from typing import Any

import numpy as np

from pylagoon.core.state import Array, Stateful, within
from pylagoon.worlds.automaton.learning.flee import DANGERS
from pylagoon.worlds.automaton.rules.knobs import HOLD, MOVE_NAMES

LENGTH = 12
ACTORS = ("explorer", "exploiter", "flee", "rescue", "fields")
REASONS = (
    *("goal", "value", "novelty", "lookahead", "calm", "chance", "warm_up"),
    *DANGERS,
    *("rollback", "reseed", "jump", "hit", "revival"),
    *("shift", "bump", "smooth"),
)


class Journal(Stateful):
    def __init__(self) -> None:
        self.count = 0
        # Tick, actor, reason, move, and the knobs afterwards. The newest is first.
        self.rows = np.zeros((LENGTH, 7), np.int64)

    def write(self, tick: int, actor: str, reason: str, knobs: Array, move: int = HOLD) -> None:
        self.count += 1
        self.rows[1:] = self.rows[:-1]
        self.rows[0] = (tick, ACTORS.index(actor), REASONS.index(reason), move, *knobs.tolist())

    def entries(self) -> list[dict[str, Any]]:
        return [
            {
                "tick": tick,
                "actor": ACTORS[actor],
                "reason": REASONS[reason],
                "move": MOVE_NAMES[move],
                "knobs": knobs,
            }
            for tick, actor, reason, move, *knobs in self.rows[: self.count].tolist()
        ]

    def is_sound(self) -> bool:
        columns = zip(self.rows.T[1:4], (ACTORS, REASONS, MOVE_NAMES), strict=True)
        return all(within(column, len(names)) for column, names in columns)

"""Fields: a beam search over ways to shift, bump and smooth the rule across the grid."""

from typing import NamedTuple

import numpy as np

from pylagoon.core.state import Array, Stateful
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.learning.agents import worth
from pylagoon.worlds.automaton.learning.controller import Controller
from pylagoon.worlds.automaton.rules.grid import FIELD_NODES, Grid

MOVES_PER_STROKE = 3
WIDTH = 3
DEPTH = 3
BUMPS = 6
# How far each field may lie from its knob.
REACH = np.array([3.0, 1.5, 1.5])[:, None, None]
VARIETY_BONUS = 0.25
ENOUGH_VARIETY = 0.45

_NODES = np.arange(FIELD_NODES)
_NEARNESS = np.maximum(1 - np.abs(_NODES[:, None] - _NODES) / 2, 0)
_BLUR = _NEARNESS / _NEARNESS.sum(axis=1, keepdims=True)


class Plan(NamedTuple):
    """Some strokes: where they lead, and the first of them."""

    score: float
    fields: Array
    situations: Array  # one for each node
    first_stroke: str
    first_fields: Array


class Sculptor(Stateful):
    """Asks the controller's model about each node, as if its rule were the whole grid's."""

    def __init__(self, seed: int) -> None:
        self.stream = Stream(seed, "fields")

    def sculpt(self, grid: Grid, controller: Controller) -> str:
        """Make the first stroke of the best plan, and name it."""
        situations = np.tile(controller.situation, (FIELD_NODES**2, 1))
        beam = [Plan(0.0, grid.fields, situations, "", grid.fields)]
        for _ in range(DEPTH):
            plans = [longer for plan in beam for longer in self._extend(plan, grid, controller)]
            beam = sorted(plans, key=lambda plan: -plan.score)[:WIDTH]
        grid.fields[:] = beam[0].first_fields
        return beam[0].first_stroke

    def _extend(self, plan: Plan, grid: Grid, controller: Controller) -> list[Plan]:
        names, fields = self._strokes(plan.fields)
        knobs = _knobs_by_node(grid, fields)
        steps = knobs - np.tile(_knobs_by_node(grid, plan.fields[None]), (len(names), 1))
        before = np.tile(plan.situations, (len(names), 1))
        after = controller.model.imagine(before, knobs, steps)
        after = after.reshape(len(names), *plan.situations.shape)
        variety = np.minimum((fields / REACH).std(axis=(2, 3)), ENOUGH_VARIETY).mean(axis=1)
        gains = worth(after, controller.settings.goal).mean(axis=1) + VARIETY_BONUS * variety
        plans = []
        for name, shaped, situations, gain in zip(names, fields, after, gains, strict=True):
            first = (plan.first_stroke, plan.first_fields) if plan.first_stroke else (name, shaped)
            plans.append(Plan(plan.score + gain, shaped, situations, *first))
        return plans

    def _strokes(self, fields: Array) -> tuple[list[str], Array]:
        """The fields after smoothing, after a shift up and down, and after some bumps."""
        names = ["smooth", "shift", "shift"] + ["bump"] * BUMPS
        shaped = np.tile(fields, (len(names), 1, 1, 1))
        shaped[0] = _BLUR @ fields @ _BLUR.T
        shifted, *bumped = self.stream.below(1 + BUMPS, 3)
        shaped[1, shifted] += 0.5
        shaped[2, shifted] -= 0.5
        places = self.stream.below((BUMPS, 2), FIELD_NODES)
        for index, (knob, (row, column)) in enumerate(zip(bumped, places, strict=True)):
            height = REACH[knob] * (1 if index % 2 else -1)
            shaped[3 + index, knob] += height * np.outer(_NEARNESS[row], _NEARNESS[column])
        return names, shaped.clip(-REACH, REACH)


def _knobs_by_node(grid: Grid, fields: Array) -> Array:
    return grid.allowed(grid.knobs + fields.transpose(0, 2, 3, 1).reshape(-1, 3))

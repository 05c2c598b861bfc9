"""The controller: every ten ticks it learns from its last move, and makes the next."""

import numpy as np

from pylagoon.core.state import Array, Stateful, state_of
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.learning import flee
from pylagoon.worlds.automaton.learning.agents import AGENTS, TACTICS, is_extreme, novelty, worth
from pylagoon.worlds.automaton.learning.boredom import Boredom
from pylagoon.worlds.automaton.learning.classic_model import ClassicModel
from pylagoon.worlds.automaton.learning.haven import Haven
from pylagoon.worlds.automaton.learning.journal import Journal
from pylagoon.worlds.automaton.learning.model import (
    INTEREST,
    LAST_TICK,
    PREDICTED,
    SWING,
    Accuracy,
    Model,
)
from pylagoon.worlds.automaton.learning.replay_model import ReplayModel
from pylagoon.worlds.automaton.learning.value_map import BINS, ValueMap, bins_of
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.knobs import HOLD, MOVES, TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.statistics import LIVE
from pylagoon.worlds.automaton.settings import Settings

BOREDOM_COST = 0.55
HAVEN_PULL = 0.2


class Controller(Stateful):
    def __init__(self, seed: int, settings: Settings, grid: Grid) -> None:
        self.settings = settings
        self._grid = grid
        self.stream = Stream(seed, "controller")
        model_type = ClassicModel if settings.model == "classic" else ReplayModel
        self.model: Model = model_type(Stream(seed, "model"))
        self.accuracy = Accuracy()
        self.boredom = Boredom()
        self.map = ValueMap()
        self.haven = Haven()
        self.decisions = 0
        self.flights = 0
        # The last move: when its outcome is due, its situation, and what was expected of it.
        self.due_at = 0
        self.situation = self.model.situation(grid, self.boredom)
        self.expected = self.situation.copy()
        self.knobs = np.zeros(3, np.int32)
        self.steps = np.zeros(3, np.int32)

    def learn(self) -> None:
        grid, settings = self._grid, self.settings
        if settings.boredom:
            self.boredom.watch(grid, settings.tactics)
        else:
            self.boredom.lift()
        if grid.ticks != self.due_at:
            return
        now, lately = grid.recent[-1], self.model.situation(grid, self.boredom)
        self.accuracy.check(self.situation[LAST_TICK], self.expected[LAST_TICK], now[:PREDICTED])
        if settings.model != "untrained":
            self.model.learn(self.situation, self.knobs, self.steps, grid)
        earned = worth(lately, settings.goal)
        cost = BOREDOM_COST * self.boredom.smoothed + TACTICS[settings.tactics].usual_reward
        self.map.learn(float(earned) - cost, now)
        self.haven.note(grid.knobs, grid.haste, float(lately[INTEREST]))

    def move(self, journal: Journal) -> None:
        grid = self._grid
        self.map.enter(grid.recent[-1])
        self.situation[:] = self.model.situation(grid, self.boredom)
        knobs, outcomes = self._imagine(self.situation[None], grid.knobs[None])
        actor, reason, move = self._choose(knobs, outcomes)
        self.decisions += 1
        self.flights += actor == "flee"
        self.due_at = grid.ticks + TICKS_PER_MOVE
        self.expected[:] = outcomes[move]
        self.steps[:] = knobs[move] - grid.knobs
        self.knobs[:] = grid.knobs[:] = knobs[move]
        journal.write(grid.ticks, actor, reason, grid.knobs, move)

    def is_sound(self) -> bool:
        leaves = state_of(self).values()
        counts = [int(leaf) for leaf in leaves if leaf.ndim == 0 and leaf.dtype.kind == "i"]
        least = min(*counts, int(self.map.visits.min()), self.haven.weight)
        return least >= 0 and self.map.bin < BINS and self.model.is_sound()

    def _imagine(self, situations: Array, knobs: Array) -> tuple[Array, Array]:
        """The knobs and the situation after every move, from each of `situations` in turn."""
        turned = self._grid.allowed(knobs[:, None] + MOVES)
        steps = (turned - knobs[:, None]).reshape(-1, 3)
        turned = turned.reshape(-1, 3)
        return turned, self.model.imagine(situations.repeat(len(MOVES), axis=0), turned, steps)

    def _choose(self, knobs: Array, outcomes: Array) -> tuple[str, str, int]:
        """Who decides, why, and which move."""
        settings, tactics = self.settings, TACTICS[self.settings.tactics]
        actor = AGENTS[self.decisions % 2] if settings.agents == "both" else settings.agents
        danger = None
        if settings.flee:
            strayed = self.haven.distances(knobs, self._grid.haste) * settings.haven
            danger = flee.danger(self._grid, settings.tactics, strayed[HOLD])
        is_open = (knobs != self._grid.knobs).any(axis=1)
        is_open[HOLD] = settings.hold and not danger
        moves = np.flatnonzero(is_open)
        luck, pick = self.stream.uniform(2)
        random_move = int(moves[int(pick * len(moves))])
        if self.decisions < tactics.warm_up:
            return actor, "warm_up", random_move
        if danger:
            scores = flee.safety(outcomes, danger, settings.tactics) - HAVEN_PULL * strayed
            return "flee", danger, int(moves[scores[moves].argmax()])
        agent = AGENTS.index(actor)
        if luck < tactics.chance[agent] + tactics.bored_chance * self.boredom.smoothed:
            return actor, "chance", random_move
        merits = self._merits(agent, knobs, outcomes)
        table = np.array(list(merits.values()))[:, moves]
        best = table.sum(axis=0).argmax()
        # The reason is the merit in which the move most stands out from the others.
        reason = list(merits)[(table[:, best] - table.mean(axis=1)).argmax()]
        return actor, reason, int(moves[best])

    def _merits(self, agent: int, knobs: Array, outcomes: Array) -> dict[str, Array]:
        """The terms of every move's score."""
        settings, tactics = self.settings, TACTICS[self.settings.tactics]
        bins = bins_of(outcomes[:, LAST_TICK])
        curiosity = tactics.novelty[agent] + tactics.bored_novelty * self.boredom.smoothed
        merits = {
            "goal": worth(outcomes, settings.goal),
            "novelty": curiosity * novelty(self.map.visits[bins], outcomes, settings.tactics),
            "calm": -tactics.calm[agent] * outcomes[:, SWING],
        }
        if tactics.extreme_cost:
            merits["goal"] = merits["goal"] - tactics.extreme_cost * is_extreme(outcomes[:, LIVE])
        if settings.value_map:
            merits["value"] = tactics.value[agent] * self.map.table.values[bins]
        if settings.lookahead:
            later = worth(self._imagine(outcomes, knobs)[1], settings.goal).reshape(len(knobs), -1)
            merits["lookahead"] = tactics.lookahead * later[:, : HOLD + settings.hold].max(axis=1)
        return merits

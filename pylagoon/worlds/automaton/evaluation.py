"""How well the controller keeps the grid structured, against baselines. See docs/automaton.md."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from pylagoon.core.evaluation import Each, Headlines, Table
from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.learning.value_map import bins_of
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.knobs import HOLD, HOME, MOVES, TICKS_PER_MOVE
from pylagoon.worlds.automaton.rules.statistics import DEAD_BELOW
from pylagoon.worlds.automaton.settings import PRESETS, Settings
from pylagoon.worlds.automaton.world import AutomatonWorld

# The controller was tuned on seeds 1001 to 1448.
SEEDS = tuple(range(5001, 5041))
TICKS = 3000
LOOP_TICKS = 120
TRIALS = ("shocks", "drift")
RESAMPLES = 2000

# Each arm is the settings in which it differs from those given.
SCRIPTED = {"controller": False}
ARMS: dict[str, dict[str, Any]] = {
    "learner": {},
    "classic": PRESETS["classic"],
    "random": SCRIPTED,
    "none": SCRIPTED,
    "walk_home": SCRIPTED,
}
ABLATIONS: dict[str, dict[str, Any]] = {
    "model_learning": {"model": "untrained"},
    "history_and_replay": {"model": "classic"},
    "interest": {"goal": "complexity"},
    "flee": {"flee": False},
    "haven": {"haven": False},
    "lookahead": {"lookahead": False},
    "hold": {"hold": False},
    "value_map": {"value_map": False},
    "boredom": {"boredom": False},
    "explorer": {"agents": "exploiter"},
    "exploiter": {"agents": "explorer"},
}


class Case(NamedTuple):
    seed: int
    arm: str
    settings: Settings


class Outcome(NamedTuple):
    structured: float
    dead: float
    bins: int
    revivals: int
    model_error: float
    no_change_error: float


FIGURES = Outcome._fields[:4]


class Judge:
    """Looks at every tenth tick. It keeps whole grids, and shares no state with the controller."""

    def __init__(self) -> None:
        self.structured: list[bool] = []
        self.dead: list[bool] = []
        self.bins: set[int] = set()
        self._past: deque[Array] = deque(maxlen=LOOP_TICKS // TICKS_PER_MOVE)

    def look(self, grid: Grid) -> None:
        now = grid.now
        is_dead = now.live < DEAD_BELOW
        has_form = not is_dead and now.complexity >= 0.5 and now.correlation >= 0.3
        self.dead.append(is_dead)
        self.structured.append(has_form and not self._loops(grid.cells))
        if self.structured[-1]:
            self.bins.add(int(bins_of(grid.recent[-1])))
        self._past.append(grid.cells.copy())

    def _loops(self, cells: Array) -> bool:
        if len(self._past) != self._past.maxlen:
            return False
        same = np.count_nonzero((cells == self._past[0]) & (cells > 0))
        return bool(same > 0.9 * np.count_nonzero(cells))


def measure(case: Case, ticks: int = TICKS) -> Outcome:
    world, judge = AutomatonWorld(case.seed, case.settings), Judge()
    grid, stream, revivals = world.grid, Stream(case.seed, "random arm"), 0
    for _ in range(ticks // TICKS_PER_MOVE):
        for _ in range(TICKS_PER_MOVE):
            world.tick()
        judge.look(grid)
        revivals += grid.now.live == 0
        if not case.settings.controller:
            # As for the controller, the referee comes before the move.
            grid.revive_if_extinct()
            grid.turn(scripted_steps(case.arm, grid.knobs, stream))
    shares = (float(np.mean(judge.structured)), float(np.mean(judge.dead)))
    return Outcome(*shares, len(judge.bins), revivals, *world.controller.accuracy.totals.tolist())


def scripted_steps(arm: str, knobs: Array, stream: Stream) -> Array:
    steps = np.zeros_like(knobs)
    if arm == "random":
        steps += MOVES[stream.below(1, HOLD)[0]]
    elif arm == "walk_home":
        furthest = np.abs(HOME - knobs).argmax()
        steps[furthest] = np.sign(HOME - knobs)[furthest]
    return steps


def evaluate(seeds: Sequence[int], settings: Settings, each: Each) -> dict[str, Any]:
    def outcomes(trial: str, arm: str, changes: dict[str, Any]) -> Array:
        held = replace(_on_trial(settings, trial), **changes)
        return np.array(each(measure, [Case(seed, arm, held) for seed in seeds], f"{trial}: {arm}"))

    results: dict[str, Any] = {"seeds": len(seeds)}
    found = {(trial, arm): outcomes(trial, arm, ARMS[arm]) for trial in TRIALS for arm in ARMS}
    for trial in TRIALS:
        results[trial] = {arm: _summary(found[trial, arm]) for arm in ARMS}
    results["model_error_ratio"] = results["shocks"]["learner"].get("model_error_ratio")
    # Differences from the whole learner, seed by seed.
    results["without"] = {}
    for part, changes in ABLATIONS.items():
        differences = outcomes("shocks", f"without {part}", changes) - found["shocks", "learner"]
        results["without"][part] = _summary(differences, with_model=False)
    return results


def headlines(seed: int, settings: Settings) -> Headlines:
    figures: Headlines = {}
    for trial in TRIALS:
        outcome = measure(Case(seed, "learner", _on_trial(settings, trial)))
        for name in ("structured", "dead", "bins"):
            figures[f"{trial}.{name}"] = getattr(outcome, name)
    return figures


def _on_trial(settings: Settings, trial: str) -> Settings:
    return replace(settings, disturbance=trial, rescue=False, twin=False)


def _summary(rows: Array, with_model: bool = True) -> dict[str, Any]:
    """Means over seeds, each with its 95% bootstrap interval."""
    picks = Stream(0, "bootstrap").below((RESAMPLES, len(rows)), len(rows))
    # The first row is the sample itself.
    means = np.vstack([rows.mean(axis=0), rows[picks].mean(axis=1)])
    figures = dict(zip(FIGURES, means.T, strict=False))
    if with_model and means[:, -1].all():
        figures["model_error_ratio"] = means[:, -2] / means[:, -1]
    summary: dict[str, Any] = {}
    for name, values in figures.items():
        summary[name] = float(values[0])
        summary[f"{name}_interval"] = np.percentile(values[1:], [2.5, 97.5]).tolist()
    return summary


def tables(results: dict[str, Any]) -> list[Table]:
    def rows(arms: dict[str, Any], sign: str = "") -> list[list[str | float | None]]:
        return [
            [
                arm.replace("_", " "),
                _with_interval(summary, "structured", f"{sign}.1f", 100),
                _with_interval(summary, "dead", f"{sign}.1f", 100),
                _with_interval(summary, "bins", f"{sign}.1f"),
            ]
            for arm, summary in arms.items()
        ]

    columns = ("Structured, %", "Dead, %", "Bins")
    found = []
    for trial in TRIALS:
        title = f"{trial.title()}: means of {results['seeds']} seeds, with 95% intervals"
        found.append(Table(title, ("Arm", *columns), rows(results[trial])))
    changes = rows(results["without"], "+")
    found.append(Table("Shocks: the change without a part", ("Part", *columns), changes))
    errors = [
        [arm, _with_interval(summary, "model_error_ratio", ".2f")]
        for arm, summary in results["shocks"].items()
        if "model_error_ratio" in summary
    ]
    return [*found, Table("Shocks: the model's error", ("Arm", "Over nothing changes"), errors)]


def _with_interval(summary: dict[str, Any], name: str, form: str, scale: float = 1) -> str:
    mean, low, high = (scale * value for value in (summary[name], *summary[f"{name}_interval"]))
    return f"{mean:{form}} ({low:{form}} to {high:{form}})"

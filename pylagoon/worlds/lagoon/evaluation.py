"""How well the rays learn, measured on lagoons that each train from zero. See docs/lagoon.md."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from pylagoon.core.evaluation import Each, Headlines, Table
from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.commands import Feed
from pylagoon.worlds.lagoon.learning import starts
from pylagoon.worlds.lagoon.learning.checks import TOO_LITTLE
from pylagoon.worlds.lagoon.learning.futures import ExactFuture, LearnedFuture
from pylagoon.worlds.lagoon.learning.picture import Picture
from pylagoon.worlds.lagoon.learning.trainer import GENERATION_TICKS
from pylagoon.worlds.lagoon.rules.grid import HEIGHT, TICKS_PER_SECOND, WIDTH
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Habits, Lagoon
from pylagoon.worlds.lagoon.rules.water import WEATHERS
from pylagoon.worlds.lagoon.settings import Settings
from pylagoon.worlds.lagoon.species import RAYS
from pylagoon.worlds.lagoon.world import LagoonWorld

SEEDS = (1, 2, 3, 4, 5, 7, 11, 21, 42)
GENERATIONS = 60
EARLY_GENERATION = 15
TAP_TICKS = 5 * TICKS_PER_SECOND
COPY_SWIMS = 60
COPY_SECONDS = 24.0
LIVE_TICKS = 120 * TICKS_PER_SECOND
FORECAST_SECONDS = 12
FORECAST_MOMENTS = (15, 30, 45)  # seconds after the start
HEADLINES = ("copy_ratio_mean", "live_ratio", "live_ratio_with_fish", "sting_ratio")


class Case(NamedTuple):
    seed: int
    tapped: bool
    settings: Settings


class Outcome(NamedTuple):
    """Each array's last axis is learned, then untrained."""

    early_copy: Array  # a swim's mean intake, by species
    copy: Array
    live: Array  # plankton, then stings
    live_with_fish: Array


class Tapper:
    """Taps a random place every five seconds: the same places for every lagoon of a case."""

    def __init__(self, case: Case) -> None:
        self._tapped = case.tapped
        self._stream = Stream(case.seed, "taps")

    def visit(self, lagoon: Lagoon) -> None:
        if self._tapped and lagoon.plankton.ticks % TAP_TICKS == TAP_TICKS - 1:
            x, y = self._stream.uniform(2)
            lagoon.apply(Feed(x * WIDTH, y * HEIGHT))


def evaluate(seeds: Sequence[int], settings: Settings, each: Each) -> dict[str, Any]:
    cases = cases_of(seeds, settings)
    foraging = summarise(each(measure, cases, "Training and testing"))
    return {**foraging, "forecast_error_ratio": _forecast_ratios(cases, each)}


def headlines(seed: int, settings: Settings) -> Headlines:
    results = summarise([measure(case) for case in cases_of([seed], settings)])
    return {name: results[name] for name in HEADLINES}


def cases_of(seeds: Sequence[int], settings: Settings) -> list[Case]:
    return [Case(seed, tapped, settings) for seed in seeds for tapped in (True, False)]


def summarise(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    early, copy, live, with_fish = (np.array(part) for part in zip(*outcomes, strict=True))
    return {
        **_copy_figures(copy.reshape(-1, 2)),
        "copy_ratio_early": _copy_figures(early.reshape(-1, 2))["copy_ratio_mean"],
        "live_ratio": _total_ratio(live[:, 0]),
        "sting_ratio": _total_ratio(live[:, 1]),
        "live_ratio_with_fish": _total_ratio(with_fish[:, 0]),
        "sting_ratio_with_fish": _total_ratio(with_fish[:, 1]),
        "species": {ray.name: _copy_figures(copy[:, kind]) for kind, ray in enumerate(RAYS)},
    }


def _copy_figures(intakes: Array) -> dict[str, float | None]:
    """A current can sweep a species' water bare, and such a case has no ratio."""
    learned, untrained = intakes[intakes[:, 1] >= TOO_LITTLE].T
    ratios = (learned / untrained).tolist()
    return {
        "cases": len(ratios),
        "copy_ratio_mean": fmean(ratios) if ratios else None,
        "copy_ratio_worst": min(ratios, default=None),
        "untrained_intake": float(intakes[:, 1].mean()),
    }


def measure(case: Case, generations: int = GENERATIONS) -> Outcome:
    world = _training_ground(case)
    tapper = Tapper(case)
    copies = []
    for generation in (EARLY_GENERATION, generations):
        while world.lagoon.plankton.ticks < generation * GENERATION_TICKS:
            tapper.visit(world.lagoon)
            world.tick()
        copies.append(copy_test(world.lagoon, world.trainer.habits, case.seed))
    alone, with_fish = (live_test(case, world.trainer.habits, n) for n in (0, case.settings.fish))
    return Outcome(copies[0], copies[1], alone, with_fish)


def _training_ground(case: Case) -> LagoonWorld:
    """No fish. The twin and the live checks never alter a run, so they are spared."""
    return LagoonWorld(case.seed, replace(case.settings, fish=0, twin=False, check_every=600))


def copy_test(lagoon: Lagoon, habits: Habits, seed: int) -> Array:
    picture, stream = Picture(lagoon.coast), Stream(seed, "copy test")
    picture.freeze(lagoon, COPY_SECONDS)
    swims = [starts.for_testing(lagoon, kind, COPY_SWIMS, stream) for kind in range(len(RAYS))]
    return np.array([picture.race(begun, habits).mean(axis=0) for begun in swims])


def live_test(case: Case, habits: Habits, fish: int) -> Array:
    totals = []
    for held in (habits, UNTRAINED):
        lagoon, tapper = Lagoon(case.seed, case.settings.weather, fish), Tapper(case)
        for _ in range(LIVE_TICKS):
            tapper.visit(lagoon)
            lagoon.tick(held)
        totals.append((lagoon.eaten.sum(), lagoon.stings.sum()))
    return np.array(totals).T


def forecast_test(case: Case) -> Array:
    """The summed errors of the learned model and of a frozen map, 12 s ahead."""
    world = _training_ground(case)
    lagoon, tapper = world.lagoon, Tapper(case)
    truth = ExactFuture(Lagoon(case.seed, case.settings.weather, fish=0))
    errors = np.zeros(2)
    for moment in FORECAST_MOMENTS:
        while lagoon.plankton.ticks < moment * TICKS_PER_SECOND:
            tapper.visit(lagoon)
            world.tick()
        forecast = LearnedFuture(lagoon.coast, world.foresight.model)
        forecast.begin(lagoon)
        truth.begin(lagoon)
        for _ in range(FORECAST_SECONDS):
            forecast.advance(1)
            truth.advance(1, world.trainer.habits)
        guesses = np.array([forecast.food, lagoon.plankton.food])
        errors += np.abs(guesses - truth.lagoon.plankton.food).sum(axis=(1, 2))
    return errors


def _forecast_ratios(cases: Sequence[Case], each: Each) -> dict[str, float | None]:
    # The rays still learn and graze here, with few swims: it is the model that is on trial.
    trials = [
        case._replace(settings=replace(case.settings, weather=weather, swims=16))
        for weather in WEATHERS
        for case in cases
    ]
    errors = np.reshape(each(forecast_test, trials, "Forecasting"), (len(WEATHERS), -1, 2))
    return {weather: _total_ratio(pairs) for weather, pairs in zip(WEATHERS, errors, strict=True)}


def _total_ratio(pairs: Array) -> float | None:
    above, below = pairs.sum(axis=0)
    return float(above / below) if below else None


def tables(results: dict[str, Any]) -> list[Table]:
    copy_keys = ("copy_ratio_mean", "copy_ratio_worst", "untrained_intake")
    by_species = [(species.label, results["species"][species.name]) for species in RAYS]
    return [
        Table(
            f"Copy test: learned over untrained, {results['cases']} cases",
            ("Rays", "Mean", "Worst", "Untrained intake"),
            [
                *([label, *(row[key] for key in copy_keys)] for label, row in by_species),
                ["All", *(results[key] for key in copy_keys)],
                [f"All, generation {EARLY_GENERATION}", results["copy_ratio_early"], None, None],
            ],
        ),
        Table(
            "Live test: learned over untrained",
            ("Lagoon", "Plankton", "Stings"),
            [
                ["No fish", results["live_ratio"], results["sting_ratio"]],
                ["With fish", results["live_ratio_with_fish"], results["sting_ratio_with_fish"]],
            ],
        ),
        Table(
            f"Forecast error {FORECAST_SECONDS} s ahead",
            ("Weather", "Learned model over frozen map"),
            list(results["forecast_error_ratio"].items()),
        ),
    ]

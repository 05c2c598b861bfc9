"""The evaluation: its judge, its baselines, its keys, and the targets themselves."""

import json

import numpy as np
import pytest

from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton import evaluation
from pylagoon.worlds.automaton.evaluation import Case, Judge, measure, scripted_steps
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.settings import Settings


def judged(knobs):
    grid, judge = Grid(1, 96, "sparse", "none"), Judge()
    grid.knobs[:] = knobs
    for tick in range(1, 501):
        grid.tick()
        if tick % 10 == 0:
            judge.look(grid)
    return judge, grid


@pytest.mark.parametrize(
    ("knobs", "structured", "dead"),
    [((2, 3, 1), True, False), ((15, 6, 2), False, False), ((4, 5, 5), False, True)],
)
def test_the_judge_tells_spirals_from_flicker_and_death(knobs, structured, dead):
    judge, _ = judged(knobs)
    assert (set(judge.structured[-10:]), set(judge.dead[-10:])) == ({structured}, {dead})


def test_the_judge_refuses_a_grid_that_is_as_it_was_120_ticks_before():
    judge, grid = judged((2, 3, 1))
    for _ in range(12):
        judge.look(grid)
    assert judge.structured[-2:] == [True, False]


def test_walking_home_takes_one_step_at_a_time_and_stays_there():
    knobs, distances = np.array([2, 5, 3]), []
    for _ in range(8):
        knobs += scripted_steps("walk_home", knobs, Stream(0))
        distances.append(np.abs(knobs - [4, 2, 2]).sum())
    assert distances == [5, 4, 3, 2, 1, 0, 0, 0]


def test_the_results_have_their_keys_and_intervals():
    def briefly(measure, cases, label):
        assert not any(case.settings.rescue for case in cases)
        return [measure(case, ticks=120) for case in cases]

    results = json.loads(json.dumps(evaluation.evaluate([1, 2, 3], Settings(size=32), briefly)))
    for trial in ("shocks", "drift"):
        assert list(results[trial]) == ["learner", "classic", "random", "none", "walk_home"]
        for arm in results[trial].values():
            for name in ("structured", "dead", "bins"):
                low, high = arm[f"{name}_interval"]
                assert low - 1e-9 <= arm[name] <= high + 1e-9
    assert results["model_error_ratio"] > 0
    assert [len(table.rows) for table in evaluation.tables(results)] == [5, 5, 11, 2]


def mean_outcome(seeds, trial, arm):
    settings = Settings(disturbance=trial, rescue=False, **evaluation.ARMS[arm])
    outcomes = [measure(Case(seed, arm, settings)) for seed in seeds]
    return evaluation.Outcome(*np.mean(outcomes, axis=0))


def test_the_learner_weathers_shocks_better_than_no_control():
    learner, none = (mean_outcome([1, 2, 3], "shocks", arm) for arm in ("learner", "none"))
    assert learner.structured > none.structured
    assert learner.dead < none.dead / 2


@pytest.mark.slow
def test_the_learner_meets_its_targets():
    shocks = mean_outcome(evaluation.SEEDS, "shocks", "learner")
    assert shocks.structured >= 0.9 and shocks.dead <= 0.013 and shocks.bins >= 16
    assert shocks.model_error <= 0.6 * shocks.no_change_error
    drift = {
        arm: mean_outcome(evaluation.SEEDS, "drift", arm).structured for arm in evaluation.ARMS
    }
    assert max(drift, key=drift.get) == "learner"

"""Each part of the controller does its job."""

import numpy as np
import pytest

from pylagoon import Run
from pylagoon.worlds.automaton.learning import flee
from pylagoon.worlds.automaton.learning.boredom import Boredom
from pylagoon.worlds.automaton.learning.haven import Haven
from pylagoon.worlds.automaton.learning.model import LAST_TICK
from pylagoon.worlds.automaton.learning.rescue import LONGEST_STAY
from pylagoon.worlds.automaton.learning.sculptor import REACH
from pylagoon.worlds.automaton.learning.value_map import bins_of
from pylagoon.worlds.automaton.rules.grid import Grid
from pylagoon.worlds.automaton.rules.statistics import LIVE, Statistics

HEALTHY = Statistics(0.7, 0.8, 0.5, 0.4, 1.0, 0.8, 1.1, 0.1)


def small(seed=1, **settings):
    return Run("automaton", seed=seed, size=48, symmetry="none", **settings)


def decisions(run, count):
    """The newest entry of the journal after each of the next decisions."""
    entries = []
    for _ in range(count):
        run.advance(10)
        entries.extend(run.world.journal.entries()[:1])
    return entries


def rescues(run):
    return {kind: count for kind, count in run.world.report(None)["rescues"].items() if count}


def trending(first, last):
    grid = Grid(0, 16, "sparse", "none")
    grid.recent[:] = np.linspace(HEALTHY._replace(**first), HEALTHY._replace(**last), 48)
    return grid


def test_the_agents_take_turns_and_move_one_knob_by_one():
    run = small(flee=False, rescue=False)
    entries = decisions(run, 30)
    assert not rescues(run)
    assert [entry["actor"] for entry in entries[:4]] == ["explorer", "exploiter"] * 2
    steps = np.abs(np.diff([entry["knobs"] for entry in entries], axis=0)).sum(axis=1)
    assert steps.tolist() == [entry["move"] != "hold" for entry in entries[1:]]
    assert 0 in steps


def test_the_classic_controller_starts_at_random_and_never_holds():
    run = small(preset="classic")
    entries = decisions(run, 80)
    assert [entry["reason"] == "warm_up" for entry in entries] == [True] * 30 + [False] * 49
    assert "hold" not in {entry["move"] for entry in entries}
    assert len(run.world.controller.model.network.weights) == 16 * 16 + 17 * 4


def test_the_model_learns_to_beat_nothing_changes_by_more_than_its_first_guess_does():
    ratios = {}
    for model in ("replay", "untrained"):
        run = small(model=model)
        run.advance(3000)
        ratios[model] = run.metrics()["model_error_ratio"]
    assert ratios["replay"] < 0.65 < 0.75 < ratios["untrained"]


def test_a_prediction_is_made_before_its_outcome_is_known():
    run = small()
    run.advance(201)
    promised = run.world.controller.expected[LAST_TICK][LIVE]
    run.advance(9)
    run.send("erase", x=0.5, y=0.5, radius=1.0)
    run.advance(1)
    assert (run.metrics()["predicted_live"], run.metrics()["actual_live"]) == (promised, 0)


def test_bins_are_eighths_of_the_live_and_changed_shares():
    shares = np.array([[0, 0], [0.124, 0.125], [0.5, 0.99], [1, 1], [-0.2, 1.3]])
    assert bins_of(shares).tolist() == [0, 1, 39, 63, 7]


def test_the_value_map_learns_only_where_it_has_been():
    run = small()
    run.advance(601)
    value_map = run.world.controller.map
    assert value_map.visits.sum() == 60
    assert run.metrics()["knows"] == np.count_nonzero(value_map.visits) > 3
    assert value_map.table.values.any()
    assert not value_map.table.values[value_map.visits == 0].any()


def test_classic_boredom_worked_out_by_hand():
    boredom = Boredom()
    boredom.watch(trending({"live": 0.665}, {"complexity": 1.17}), "classic")
    assert boredom.now == pytest.approx(0.5 * 1 * 0.5 * (1 - 0.72))
    assert boredom.smoothed == pytest.approx(boredom.now * (1 - 0.991**10))


def test_a_lively_grid_is_not_boring_and_a_steady_one_is():
    lively, steady = Boredom(), Boredom()
    lively.watch(trending({"live": 0.2}, {"live": 0.9}), "careful")
    steady.watch(trending({}, {}), "careful")
    assert (lively.now, steady.now) == (0, 1)


@pytest.mark.parametrize(
    ("tactics", "first", "last", "danger"),
    [
        ("classic", {}, {}, None),
        ("classic", {"live": 0.4}, {"live": 0.25}, "death"),
        ("classic", {"live": 0.1}, {"live": 0.25}, None),
        ("classic", {}, {"live": 0.85}, "saturation"),
        ("classic", {"changed": 0.3}, {"changed": 0.1}, "freeze"),
        ("classic", {}, {"changed": 0.95, "together": 0.6}, "noise"),
        ("careful", {}, {}, None),
        ("careful", {"live": 1.0}, {"live": 0.59}, "death"),
        ("careful", {"live": 0.4}, {"live": 0.62}, None),
        ("careful", {}, {"edges": 0.4}, "saturation"),
        ("careful", {"changed": 0.3}, {"changed": 0.05}, "freeze"),
        ("careful", {}, {"correlation": 0.4}, "noise"),
    ],
)
def test_dangers_are_told_by_level_and_trend(tactics, first, last, danger):
    assert flee.danger(trending(first, last), tactics) == danger


def test_it_flees_from_static_back_to_structure():
    run = small(rescue=False)
    run.advance(1000)
    run.send("tune", knob="g", value=18)
    entries = decisions(run, 40)
    assert ("flee", "noise") in {(entry["actor"], entry["reason"]) for entry in entries}
    assert run.metrics()["correlation"] > 0.5


def test_the_haven_lies_nearest_to_what_did_best():
    haven = Haven()
    assert not haven.distances(np.array([[9, 9, 9]]), haste=0).any()
    haven.note(np.array([4, 2, 2]), haste=0, interest=0.9)
    haven.note(np.array([20, 9, 9]), haste=0, interest=0.1)
    assert haven.rule == pytest.approx([4, 2, 2], abs=0.01)
    assert haven.distances(np.array([[g, 2, 2] for g in range(8)]), haste=3).argmin() == 1


def test_a_rule_knocked_far_from_the_haven_is_fled_at_once():
    run = small()
    run.advance(600)
    run.send("tune", knob="k2", value=12)
    run.advance(1)
    newest = run.world.journal.entries()[0]
    assert (newest["actor"], newest["move"]) == ("flee", "k2↓")


def test_each_rescue_of_a_wiped_grid_is_counted_and_logged():
    run = small()
    run.advance(500)
    for kind in ("rollback", "reseed", "revival"):
        run.send("set", rescue=kind != "revival")
        run.send("erase", x=0.5, y=0.5, radius=1.0)
        run.advance(10)
        assert run.metrics()["live"] > 0
        assert run.world.journal.entries()[1]["reason"] == kind
    assert rescues(run) == {"rollback": 1, "reseed": 1, "revival": 1}
    assert run.metrics()["rescues"] == 3


@pytest.mark.parametrize(("tactics", "expected"), [("careful", {}), ("classic", {"reseed": 1})])
def test_only_classic_tactics_take_a_growing_point_for_dead(tactics, expected):
    run = Run("automaton", pattern="point", tactics=tactics)
    run.send("tune", knob="k1", value=1)
    run.send("tune", knob="k2", value=1)
    run.advance(11)
    assert rescues(run) == expected


@pytest.mark.parametrize(("fields", "kind"), [(False, "jump"), (True, "hit")])
def test_a_long_stay_in_one_bin_is_ended(fields, kind):
    run = small(fields=fields)
    run.advance(300)
    run.world.controller.map.stay = LONGEST_STAY + 1
    run.advance(10)
    assert rescues(run) == {kind: 1}


def test_fields_make_the_rule_vary_until_they_are_switched_off():
    run = small(fields=True)
    entries = decisions(run, 60)
    grid = run.world.grid
    assert "bump" in {entry["reason"] for entry in entries}
    assert len(np.unique(grid.rule()[0])) > 1
    assert (np.abs(grid.fields) <= REACH).all()
    run.send("set", fields=False)
    assert len(np.unique(grid.rule()[0])) == 1


def test_the_beam_search_heads_where_the_model_expects_most():
    run = small(fields=True, goal="complexity")
    controller, grid = run.world.controller, run.world.grid

    def loves_high_g(situations, knobs, steps):
        return np.ones_like(situations) * knobs[:, :1]

    controller.model.imagine = loves_high_g
    for _ in range(30):
        run.world.sculptor.sculpt(grid, controller)
    assert grid.fields[0].mean() > 2

"""The automaton as a run: commands, the twin, disturbances, saving and bad input."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylagoon import Run
from pylagoon.core.errors import BadInput
from pylagoon.core.frame import Layout
from pylagoon.core.schema import options
from pylagoon.core.state import digest, is_finite, restore, state_of
from pylagoon.worlds.automaton.learning.gallery import LEAST_INTEREST
from pylagoon.worlds.automaton.settings import Settings

share = st.floats(0, 1)
LIVE_SETTINGS = [
    {option.name: value}
    for option in options(Settings).values()
    for value in option.choices or (True, False)
    if option.live
]
commands = st.one_of(
    st.tuples(
        st.sampled_from(["paint", "erase"]),
        st.fixed_dictionaries({"x": share, "y": share, "radius": share}),
    ),
    st.tuples(st.sampled_from(["shock", "forget", "reset"]), st.just({})),
    st.tuples(
        st.just("tune"),
        st.fixed_dictionaries(
            {"knob": st.sampled_from(["g", "k1", "k2"]), "value": st.integers(1, 15)}
        ),
    ),
    st.tuples(st.just("set"), st.sampled_from(LIVE_SETTINGS)),
)


def small(**settings):
    return Run("automaton", **{"size": 32, **settings})


def knobs(run):
    return [run.metrics()[name] for name in ("g", "k1", "k2")]


@given(
    preset=st.sampled_from(["default", "classic"]),
    fields=st.booleans(),
    script=st.lists(st.tuples(commands, st.integers(0, 70)), min_size=2, max_size=8),
)
def test_a_restored_run_goes_on_the_same_whoever_looks_at_it(preset, fields, script):
    steady, restored = (small(preset=preset, fields=fields, seed=0) for _ in range(2))
    for (name, args), ticks in script:
        for run in (steady, restored):
            run.send(name, **args)
            run.advance(ticks)
        restored.restore(restored.snapshot())
        restored.world.report(None)
        Layout(restored.world.frame_fields()).pack(restored.world.frame())
    steady.advance(30)
    restored.advance(30)
    assert restored.digest() == steady.digest()
    assert all(value is None or np.isfinite(value) for value in steady.metrics().values())


def test_a_run_file_resumes_after_the_replay_memory_has_filled(tmp_path):
    run = small(disturbance="drift", twin=True)
    run.advance(4105)
    run.save(tmp_path / "run.npz")
    loaded = Run.load(tmp_path / "run.npz")
    run.advance(200)
    loaded.advance(200)
    assert loaded.digest() == run.digest()


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("grid.cells", 24),
        ("twin.grid.fields", np.nan),
        ("gallery.cells", 200),
        ("journal.rows", 99),
        ("controller.map.bin", 64),
        ("controller.model.network.weights", np.inf),
        ("controller.model.remembered", -10),
    ],
)
def test_a_damaged_state_is_refused(path, value):
    run = small()
    snapshot, before = run.snapshot(), run.digest()
    snapshot.state[f"world.{path}"][...] = value
    with pytest.raises(BadInput, match="does not fit"):
        run.restore(snapshot)
    assert run.digest() == before


def extremes(dtype):
    if dtype.kind == "f":
        return [np.nan, np.finfo(dtype).max, -1e9, -1, 1e9]
    limits = np.iinfo(dtype)
    return [
        value for value in (limits.min, -1, 10**9, limits.max) if limits.min <= value <= limits.max
    ]


@pytest.mark.parametrize("preset", ["default", "classic"])
def test_any_saved_value_is_refused_or_harmless(preset):
    run = small(size=16, preset=preset, twin=True, disturbance="drift")
    run.advance(95)
    world, sound = run.world, state_of(run.world)
    for path, leaf in sound.items():
        for value in extremes(leaf.dtype):
            try:
                restore(world, {**sound, path: np.full_like(leaf, value)})
                world.verify()
            except BadInput:
                continue
            for _ in range(16):
                world.tick()
            json.dumps([world.metrics(), world.report(None)], allow_nan=False)
            Layout(world.frame_fields()).pack(world.frame())


@pytest.mark.parametrize(
    ("name", "args", "cause"),
    [
        ("tune", {"knob": "k1", "value": 16}, "k1 must be from 1 to 15"),
        ("tune", {"knob": "g", "value": 0}, "g must be from 1 to 30"),
        ("restore", {"slot": 0}, "still empty"),
        ("paint", {"x": 1.5, "y": 0}, "x must be"),
        ("set", {"size": 64}, "cannot change"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(name, args, cause):
    run = small(twin=True)
    before = run.digest()
    with pytest.raises(BadInput, match=cause):
        run.send(name, **args)
    assert run.digest() == before


@pytest.mark.parametrize("size", [16, 1024])
def test_both_ends_of_the_size_range_run(size):
    run = small(size=size, fields=True, edges="wrap")
    run.advance(31)
    assert run.metrics()["decisions"] == 3
    assert run.world.frame()["cells"].shape == (size, size)


def test_every_choice_and_both_ends_of_every_range_leave_the_state_finite():
    busy = {"size": 16, "twin": True, "fields": True, "disturbance": "drift"}
    for name, option in options(Settings).items():
        ends = (False, True) if option.kind == "bool" else (option.low, option.high)
        for value in option.choices or ends:
            run = small(**{**busy, name: value})
            run.advance(21 if run.settings["size"] > 16 else 121)
            assert is_finite(run.world), (name, value)
            run.world.verify()


def test_painting_and_erasing_change_a_disc():
    run = small(size=100)
    run.send("erase", x=0.5, y=0.5, radius=1.0)
    run.send("paint", x=0.25, y=0.75, radius=0.1, state=7)
    cells = run.world.grid.cells
    assert (cells[75, 25], cells[25, 75]) == (7, 0)
    assert run.metrics()["live"] == pytest.approx(np.pi / 100, rel=0.03)


def test_with_the_controller_off_the_rule_stays_as_it_is_set():
    run = small(controller=False)
    run.send("tune", knob="k2", value=1)
    run.advance(300)
    assert (knobs(run), run.metrics()["decisions"]) == ([4, 2, 1], 0)


def test_forgetting_keeps_the_grid_and_resetting_keeps_the_learning():
    run = small()
    blank = digest(state_of(run.world.controller.model))
    run.advance(300)
    learned = digest(state_of(run.world.controller.model))
    run.send("reset", pattern="ring")
    assert knobs(run) == [4, 2, 2]
    assert digest(state_of(run.world.controller.model)) == learned != blank
    run.send("forget")
    assert np.array_equal(run.world.grid.cells, small(pattern="ring").world.grid.cells)
    assert digest(state_of(run.world.controller.model)) == blank
    assert run.metrics()["knows"] == 0


def test_a_hit_brings_back_the_cells_and_rule_of_its_moment():
    run = small(size=64)
    run.advance(600)
    hit = run.world.report(None)["hits"][1]
    run.send("restore", slot=1)
    then = small(size=64)
    then.advance(hit["tick"])
    assert np.array_equal(run.world.grid.cells, then.world.grid.cells)
    assert knobs(run) == knobs(then) == hit["knobs"]


def test_a_grid_that_was_just_wiped_is_no_hit():
    run = small(size=64, controller=False)
    run.advance(100)
    gallery = run.world.gallery
    gallery.interest[:] = 0
    run.send("erase", x=0.5, y=0.5, radius=1.0)
    assert run.metrics()["interest"] > LEAST_INTEREST
    run.advance(1)
    assert not gallery.interest.any()


def test_the_twin_is_the_run_with_no_controller_and_alters_nothing():
    both, alone, idle = (
        small(disturbance="shocks", **settings)
        for settings in ({"twin": True}, {}, {"controller": False})
    )
    for run in (both, alone, idle):
        run.advance(1500)
    assert np.array_equal(both.world.grid.cells, alone.world.grid.cells)
    assert np.array_equal(both.world.twin.grid.cells, idle.world.grid.cells)
    assert both.world.twin.revivals == idle.metrics()["rescues"] > 0


def test_a_twin_switched_on_later_starts_as_a_copy():
    run = small()
    run.advance(205)
    run.send("set", twin=True)
    run.advance(5)
    assert np.array_equal(run.world.twin.grid.cells, run.world.grid.cells)


def test_shocks_come_on_time_and_raise_both_ks():
    run = small(disturbance="shocks", controller=False)
    run.advance(604)
    assert knobs(run) == [4, 2, 2]
    run.advance(1)
    g, k1, k2 = knobs(run)
    assert 2 <= g <= 6 and {k1, k2} <= {3, 4}
    run.advance(199)
    assert run.metrics()["shocks"] == 1
    run.advance(1)
    assert run.metrics()["shocks"] == 2


def test_drift_moves_the_rule_behind_the_knobs_and_widens_their_ranges():
    run = small(disturbance="drift", controller=False)
    grid = run.world.grid
    run.advance(100)
    assert np.abs(grid.offsets).tolist() == [1, 1, 1]
    assert (grid.rule()[:, 0, 0] - grid.offsets).tolist() == knobs(run) == [4, 2, 2]
    run.send("tune", knob="k1", value=-4)
    assert (grid.rule()[1] == 1).all()
    run.send("set", disturbance="calm")
    assert grid.rule()[:, 0, 0].tolist() == knobs(run) == [4, 1, 2]

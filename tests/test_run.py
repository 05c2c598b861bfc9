"""What holds for a run of any world."""

import copy
import json
import subprocess
import sys

import pytest

from pylagoon import Run
from pylagoon.core.frame import Layout
from pylagoon.core.state import live_state
from pylagoon.worlds import NAMES

every_world = pytest.mark.parametrize("world", NAMES)


@every_world
def test_seed_zero_repeats_in_another_process_however_it_is_stepped_and_watched(world):
    code = f"import pylagoon; run = pylagoon.Run({world!r}, seed=0); run.advance(70)"
    unwatched = subprocess.check_output([sys.executable, "-c", f"{code}; print(run.digest())"])
    run = Run(world, seed=0)
    layout = Layout(run.world.frame_fields())
    for _ in range(10):
        run.advance(7)
        layout.pack(run.world.frame())
        run.world.report(1)
        run.metrics()
    assert run.digest() == unwatched.decode().strip()


@every_world
def test_seeds_differ(world):
    assert Run(world, seed=0).digest() != Run(world, seed=1).digest()


@every_world
def test_a_saved_run_goes_on_as_if_it_had_not_stopped(world, tmp_path):
    run = Run(world, seed=3)
    run.advance(67)
    run.save(tmp_path / "run.npz")
    loaded = Run.load(tmp_path / "run.npz")
    for each in (run, loaded):
        each.advance(80)
    assert (loaded.digest(), loaded.metrics()) == (run.digest(), run.metrics())
    assert live_state(run).keys() == run.snapshot().state.keys(), "state was added after tick 0"


@every_world
def test_metrics_are_flat_json_with_fixed_keys(world):
    run = Run(world)
    keys = list(run.metrics())
    run.advance(50)
    metrics = json.loads(json.dumps(run.metrics(), allow_nan=False))
    assert list(metrics) == keys
    assert all(isinstance(value, int | float | None) for value in metrics.values())


@pytest.fixture
def played():
    run = Run("lagoon", seed=4, swims=8)
    run.advance(20)
    run.send("feed", x=8, y=5)
    run.send("set", weather="current", habit="classic")
    run.advance(30)
    run.send("add", species="manta")
    run.advance(30)
    return run


def test_the_log_replays_the_run(played):
    again = Run("lagoon", seed=4, swims=8)
    for entry in played.log:
        again.advance(entry.tick - again.tick)
        again.send(entry.name, **entry.args)
    again.advance(played.tick - again.tick)
    assert again.digest() == played.digest()


def test_a_deep_copy_goes_on_like_the_original(played):
    copied = copy.deepcopy(played)
    for run in (played, copied):
        run.send("stir", x=9, y=4, vx=9)
        run.advance(10)
    assert copied.digest() == played.digest()


def test_a_fixed_setting_may_be_set_to_the_value_that_it_has(played):
    played.send("set", fish=78, sting_cost=1)
    assert played.settings["sting_cost"] == 1


def test_a_snapshot_takes_a_run_back_settings_and_log_too(played):
    snapshot, then = played.snapshot(), (played.digest(), played.settings, played.log)
    played.send("set", weather="rain")
    played.advance(10)
    played.restore(snapshot)
    assert (played.digest(), played.settings, played.log) == then

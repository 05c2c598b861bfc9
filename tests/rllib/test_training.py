import json
import os
import signal

import numpy as np
import pytest

from pylagoon.core import archive
from pylagoon.rllib import checkpoint

TRAIN = ("train", "survival", "--engine=rllib")
# One iteration takes 4 or 5 steps of Adam: RLlib adds a row to each piece of an episode.
SMALL = "batch: 256\nminibatch: 64\nepochs: 1\nlearning_rate: 3e-4\nepisode_ticks: 40\n"
# 127.0.0.1 as the kernel writes it, for IPv4 and mapped into IPv6.
LOOPBACK = {"0100007F", "0000000000000000FFFF00000100007F"}


def saved(path):
    return checkpoint.checkpoint_in(archive.read(path))


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.yaml").write_text(SMALL)
    return ("--config", tmp_path / "small.yaml", "--envs-per-runner=4")


def test_it_trains_with_a_remote_runner_resumes_exports_and_plays(network, small, tmp_path):
    first, second, policy = (tmp_path / f"{name}.npz" for name in ("first", "second", "policy"))
    results = network.answer(*TRAIN, *small, "--runners=1", "--set=budget=5e-4", "--save", first)
    before = saved(first)
    assert 2 * 256 <= results["samples"] == before.policy.samples < 3 * 256
    assert before.tuning.learning_rate == 3e-4
    assert 8 <= before.adam_steps <= 10

    # With a tiny step, only weights and moments that were restored can end near the saved ones.
    more = ("--set=budget=7e-4", "--set=learning_rate=1e-6", "--resume", first, "--save", second)
    results = network.answer("train", "survival", *more)
    after = saved(second)
    assert 3 * 256 <= results["samples"] < 4 * 256
    assert 4 <= after.adam_steps - before.adam_steps <= 5
    for name, weights in before.policy.weights.items():
        assert 0 < np.abs(after.policy.weights[name] - weights).max() < 1e-4
        squares = f"exp_avg_sq.{name}"
        assert (after.moments[squares] >= 0.99 * before.moments[squares]).all()

    assert network.run("pylagoon", "export", second, policy).returncode == 0
    assert network.answer("story", policy) == network.answer("story", second)
    played = network.answer("eval", "survival", "--policy", policy)
    assert played["samples"] == results["samples"]
    assert played["none"]["learner"]["mean_ticks"] == 40
    refused = network.run("pylagoon", "train", "survival", "--resume", policy)
    assert refused.returncode == 2
    assert "Only a checkpoint can be resumed" in refused.stderr


def test_a_local_ray_stays_on_loopback_and_ctrl_c_saves(network, small, tmp_path):
    command = ("pylagoon", *TRAIN, *small, "--runners=1", "--json")
    with network.start(*command, cwd=tmp_path, start_new_session=True) as training:
        assert any("Ctrl-C saves" in line for line in training.stderr)
        listeners = network.listeners()
        # A terminal sends it to Ray's processes too.
        os.killpg(training.pid, signal.SIGINT)
        printed, complaints = training.communicate()
    assert training.returncode == 130, complaints
    assert saved(tmp_path / "survival.npz").policy.samples == json.loads(printed)["samples"]
    assert listeners
    assert listeners <= LOOPBACK
    assert network.tries_to_leave() == 0


def test_an_address_where_nothing_answers_is_refused(network, tmp_path):
    done = network.run("pylagoon", *TRAIN, "--address=127.0.0.1:6379", "--save", tmp_path / "a.npz")
    assert done.returncode == 2
    assert "No Ray cluster answers at 127.0.0.1:6379" in done.stderr

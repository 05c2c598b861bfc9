import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pylagoon import Run

PYLAGOON = Path(sys.executable).with_name("pylagoon")
SMALL = [
    f"--set={setting}"
    for setting in ("worlds=16", "check_worlds=2", "episode_ticks=40", "practice=400")
]


def pylagoon(*args, cwd=None):
    return subprocess.run([PYLAGOON, *args], capture_output=True, text=True, cwd=cwd)


def answer(*args):
    done = pylagoon(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    path = tmp_path_factory.mktemp("training") / "survival.npz"
    answer("train", "survival", *SMALL, "--set=budget=0.002", "--save", path)
    return path


def test_resumed_training_ends_where_unbroken_training_does(checkpoint, tmp_path):
    more = ("train", "survival", "--set=budget=0.005", "--save", tmp_path / "more.npz")
    resumed, unbroken = answer(*more, "--resume", checkpoint), answer(*more, *SMALL)
    assert resumed == unbroken
    assert resumed["samples"] >= 5000


def test_ctrl_c_saves(tmp_path):
    command = [PYLAGOON, "train", "survival", *SMALL, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as training:
        assert "Ctrl-C saves" in training.stderr.readline()
        training.send_signal(signal.SIGINT)
        printed, _ = training.communicate()
    assert training.returncode == 130
    assert Run.load(tmp_path / "survival.npz").digest() == json.loads(printed)["digest"]


def test_a_saved_policy_is_measured_beside_the_baselines(checkpoint):
    results = answer("eval", "survival", "--policy", checkpoint)
    assert results["samples"] == Run.load(checkpoint).metrics()["samples"]
    assert list(results["normal"]) == ["learner", "script", "random"]
    arm = results["harsh"]["random"]
    assert arm["survival_rate"] + sum(arm["causes_of_death"].values()) == pytest.approx(1)
    assert arm["mean_ticks"] < results["none"]["random"]["mean_ticks"] == 40


def test_eval_trains_from_nothing_and_prints_tables():
    printed = pylagoon("eval", "survival", *SMALL, "--set=budget=0.001").stdout
    assert "after 1,024 samples" in printed
    assert "Sleeps at home" in printed


def test_story_tells_five_lives(checkpoint):
    lives = answer("story", checkpoint)["lives"]
    assert [life["seed"] for life in lives] == list(range(999_001, 999_006))
    assert list(lives[0]["events"][0]) == ["tick", "day", "season", "agent", "place", "kind"]
    printed = " ".join(pylagoon("story", checkpoint).stdout.split())
    assert all(paragraph in printed for life in lives for paragraph in life["paragraphs"])


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("train lagoon", "Only survival"),
        ("train survival", "survival.npz exists"),
        ("train survival --save new.npz --set practice=0", "never end"),
        ("story absent.npz", "No such file"),
        ("eval lagoon --policy survival.npz", "is for survival"),
    ],
)
def test_bad_input_exits_with_its_cause(checkpoint, args, cause):
    done = pylagoon(*args.split(), cwd=checkpoint.parent)
    assert done.returncode == 2
    assert cause in done.stderr

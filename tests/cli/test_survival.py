import csv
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


def test_an_exported_policy_plays_as_its_checkpoint_does(checkpoint, tmp_path):
    policy = tmp_path / "policy.npz"
    assert pylagoon("export", checkpoint, policy).returncode == 0
    assert policy.stat().st_size < checkpoint.stat().st_size / 2
    assert answer("story", policy) == answer("story", checkpoint)


def test_eval_and_story_play_a_policy_of_the_full_observation(sleeper):
    results = answer("eval", "survival", "--policy", sleeper)
    assert results["samples"] == 77
    assert results["harsh"]["learner"]["survival_rate"] == 1
    assert results["harsh"]["random"]["survival_rate"] < 1
    for life in answer("story", sleeper)["lives"]:
        assert {event["kind"] for event in life["events"]} == {"born", "slept_at_home", "survived"}


def test_train_writes_its_validations(tmp_path):
    files = ("--save", tmp_path / "run.npz", "--csv", tmp_path / "curve.csv")
    results = answer("train", "survival", *SMALL, "--set=budget=0.001", *files)
    (row,) = csv.DictReader((tmp_path / "curve.csv").read_text().splitlines())
    assert int(row["samples"]) == results["samples"]
    assert float(row["mean_ticks"]) == results["validation"]["none"]["mean_ticks"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("train lagoon", "Only survival"),
        ("train survival", "survival.npz exists"),
        ("train survival --save new.npz --set practice=0", "never end"),
        ("train survival --resume survival.npz --csv survival.npz", "would overwrite"),
        ("train survival --resume survival.npz --engine rllib", "not a checkpoint of the rllib"),
        ("train survival --save new.npz --runners 2", "need --engine rllib"),
        ("train survival --save new.npz --engine rllib --set homing=0", "no effect on the rllib"),
        ("train survival --save new.npz --engine rllib --set epoch=1", "Did you mean 'epochs'"),
        ("train survival --save new.npz --engine rllib --runners 100", "batch must be at least"),
        ("train survival --save new.npz --engine rllib --address local", "HOST:PORT"),
        ("export survival.npz survival.npz", "would overwrite"),
        ("story absent.npz", "No such file"),
        ("eval lagoon --policy survival.npz", "is for survival"),
    ],
)
def test_bad_input_exits_with_its_cause(checkpoint, args, cause):
    done = pylagoon(*args.split(), cwd=checkpoint.parent)
    assert done.returncode == 2
    assert cause in done.stderr


def test_without_ray_one_line_says_how_to_install_it(tmp_path):
    hidden = "import sys; sys.modules['ray'] = None; from pylagoon.cli.app import main; main()"
    command = [sys.executable, "-c", hidden, "train", "survival", "--engine=rllib"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "pip install 'pylagoon[rllib]'" in line

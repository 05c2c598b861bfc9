import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from pylagoon import worlds
from pylagoon.cli import comparison, output
from pylagoon.core.evaluation import in_turn
from pylagoon.core.intervals import critical_t, estimate

PYLAGOON = Path(sys.executable).with_name("pylagoon")
QUICK = {
    "survival": {"worlds": 16, "episode_ticks": 40, "budget": 0.002},
    "automaton": {"size": 16},
    "lagoon": {"preset": "classic", "fish": 0},
}


def command(world, line):
    settings = [f"--set={name}={value}" for name, value in QUICK[world].items()]
    return [PYLAGOON, "eval", world, *settings, *line.split()]


def evaluate(world, line, folder):
    done = subprocess.run(command(world, f"{line} --json"), cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def read_csv(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "world",
    ["survival", *(pytest.param(name, marks=pytest.mark.slow) for name in ("automaton", "lagoon"))],
)
def test_many_jobs_give_the_results_of_one_core(world, tmp_path):
    alone = worlds.evaluation(world).evaluate(
        [1, 2], worlds.settings_for(world, QUICK[world]), in_turn
    )
    assert evaluate(world, "--seeds 1,2 --jobs 3 --csv all.csv", tmp_path) == alone
    written = {row["figure"]: row["value"] for row in read_csv(tmp_path / "all.csv")}
    figure = {
        "survival": "harsh.learner.mean_ticks",
        "automaton": "drift.learner.structured",
        "lagoon": "species.manta.copy_ratio_mean",
    }[world]
    group, name, part = figure.split(".")
    assert float(written[figure]) == alone[group][name][part]


def test_a_comparison_pairs_the_seeds_and_writes_its_csv_and_plot(tmp_path):
    line = "--seeds 4,5 --jobs 2 --compare controller=false,true --csv c.csv --plot c.png"
    rows = evaluate("automaton", line, tmp_path)["rows"]
    without, steered = (row for row in rows if row["figure"] == "shocks.structured")
    settings = worlds.settings_for("automaton", QUICK["automaton"])
    alone = worlds.evaluation("automaton").headlines(5, settings)
    assert (without["controller"], steered["controller"]) == (False, True)
    assert without["seed_5"] != steered["seed_5"] == alone["shocks.structured"]
    assert steered["low"] < steered["mean"] < steered["high"]
    changes = [steered[seed] - without[seed] for seed in ("seed_4", "seed_5")]
    assert (steered["change"], steered["change_low"], steered["change_high"]) == estimate(changes)

    written = read_csv(tmp_path / "c.csv")
    assert [float(row["mean"]) for row in written] == [row["mean"] for row in rows]
    with Image.open(tmp_path / "c.png") as picture:
        assert (11, 114, 133, 255) in {colour for _, colour in picture.getcolors(2**16)}


def test_a_setting_that_the_evaluation_fixes_is_pointed_out():
    line = command("automaton", "--seeds 1 --compare disturbance=calm,shocks")
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    assert "Every disturbance gave the same figures" in done.stderr


def test_a_seed_without_a_figure_is_left_out_of_the_count_the_mean_and_the_change():
    def measured(measure, cases, label):
        return [{"ratio": ratio} for ratio in (1.0, None, 3.0, 2.0, 9.0, 4.0)]

    plan = comparison.plan("lagoon", {}, ["swims=8,16"])
    found = comparison.carry_out(plan, [1, 2, 3], measured)
    ((_, _, (first, second)),) = found.tables()
    assert (first[1], second[1]) == (2, 3)
    assert [row.level.mean for row in found.rows] == [2, 5]
    assert found.rows[1].change == (1, 1, 1)
    assert not found.changes_nothing()


@pytest.mark.skipif(sys.platform != "linux", reason="writes to /dev/full")
def test_the_results_are_printed_even_if_their_file_cannot_be_written(tmp_path):
    line = command("survival", "--csv /dev/full --json")
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "No space left" in done.stderr
    assert json.loads(done.stdout)["none"]["learner"]["mean_ticks"] == 40


@pytest.mark.parametrize(("freedom", "table"), [(1, 12.706), (2, 4.303), (9, 2.262), (1000, 1.962)])
def test_intervals_use_students_t(freedom, table):
    assert critical_t(freedom) == pytest.approx(table, abs=1e-3)


def test_an_interval_needs_two_samples():
    assert estimate([]) == (None, None, None)
    assert estimate([3.0]) == (3.0, None, None)
    assert estimate([1.0, 2.0, 3.0]) == pytest.approx((2, -0.484, 4.484), abs=1e-3)


def test_text_in_a_csv_stays_text_and_numbers_stay_numbers(tmp_path):
    output.write_csv(tmp_path / "t.csv", {"=a": ["=1+1", "@x", "calm"], "b": [-0.5, None, 2.0]})
    assert (tmp_path / "t.csv").read_text().split() == ["'=a,b", "'=1+1,-0.5", "'@x,", "calm,2"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--compare swims=8", "two values or more"),
        ("--compare swims=8,8.0", "twice"),
        ("--compare weather=calm,=1+1", "weather must be one of"),
        ("--compare swims=8,16 --compare fish=0,1", "one setting at a time"),
        ("--plot p.png", "needs --compare"),
        ("--compare swims=8,16 --plot p.txt", "must end in"),
        ("--compare swims=8,16 --csv p.png --plot ./p.png", "would overwrite"),
    ],
)
def test_bad_input_is_refused_before_the_work(line, message, tmp_path):
    done = subprocess.run(command("lagoon", line), cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_missing_matplotlib_is_one_line_before_the_work(tmp_path):
    hide = "import sys; sys.modules['matplotlib'] = None; from pylagoon.cli.app import main; main()"
    line = [sys.executable, "-c", hide, *command("lagoon", "--compare swims=8,16 --plot p.png")[1:]]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "pip install 'pylagoon[plot]'" in done.stderr


def busy_children(parent):
    """A job has started its second thread once it is ready for cases."""
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    return [int(pid) for pid in children if len(list(Path(f"/proc/{pid}/task").iterdir())) > 1]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("ending", "status"), [("ctrl-c", 130), ("parent killed", -9), ("job killed", 2)]
)
def test_no_job_outlives_the_command(ending, status):
    line = command("survival", "--seeds 1,2,3,4,5,6,7,8,9 --jobs 2 --set budget=1000")
    with subprocess.Popen(line, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            while len(jobs := busy_children(process.pid)) < 2:
                time.sleep(0.05)
            if ending == "ctrl-c":
                os.killpg(process.pid, signal.SIGINT)
            else:
                os.kill(process.pid if ending == "parent killed" else jobs[0], signal.SIGKILL)
            # Every job holds stderr, so it closes only when the last has gone.
            _, complaints = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == status
    assert b"Traceback" not in complaints

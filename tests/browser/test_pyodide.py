"""The same Python, under Pyodide."""

from pathlib import Path

import pytest

from tools.browser import run_in_pyodide

CORE_TESTS = (Path(__file__).parents[1] / "core/test_parts.py").read_text()

PLAY = """
from pylagoon import Run

def play(**settings):
    run = Run("lagoon", seed=0, weather="rain", **settings)
    run.advance(50)
    run.send("feed", x=8, y=5)
    run.send("add", species="manta")
    run.send("set", weather="whirlpool")
    run.advance(150)
    lagoon, trainer = run.world.lagoon, run.world.trainer
    return {
        "metrics": run.metrics(),
        "integers": [*lagoon.population.slots["stream"].tolist(), *trainer.stream.state.tolist()],
        "places": [*lagoon.population.slots["x"].tolist(), *lagoon.population.slots["y"].tolist()],
        "weights": trainer.habits.weights.ravel().tolist(),
    }

played = {preset: play(preset=preset) for preset in ("default", "classic")}
"""

REPORT = """
import json
passed = [test() or name for name, test in list(globals().items()) if name.startswith("test_")]
json.dumps({"played": played, "passed": passed})
"""


@pytest.fixture(scope="module")
def in_pyodide(browser, site_url):
    return run_in_pyodide(browser, site_url, CORE_TESTS + PLAY + REPORT)


def test_the_cores_tests_pass_with_32_bit_integers(in_pyodide):
    assert len(in_pyodide["passed"]) == CORE_TESTS.count("def test_") > 0


@pytest.mark.parametrize("preset", ["default", "classic"])
def test_cpython_and_pyodide_agree_over_200_ticks(in_pyodide, preset):
    here = {}
    exec(PLAY, here)
    ours, theirs = here["played"][preset], in_pyodide["played"][preset]
    assert theirs["integers"] == ours["integers"]
    for part in ("places", "weights", "metrics"):
        assert theirs[part] == pytest.approx(ours[part], abs=0.01), part

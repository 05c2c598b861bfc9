"""A policy file that is adopted by a run."""

import pytest

from pylagoon import BadInput, Run
from pylagoon.worlds.survival.learning import policyfile

SMALL = {"worlds": 8, "rollout": 8, "check_worlds": 2, "practice": 64}


def test_a_guest_plays_among_its_own_predators_and_leaves_the_learner_alone(sleeper):
    run, twin = Run("survival", **SMALL), Run("survival", **SMALL)
    homes = run.world.camp.places()[:4]
    run.adopt(sleeper)
    run.advance(60)
    twin.advance(60)
    assert (run.world.camp.places()[:4] == homes).all()
    assert (twin.world.camp.places()[:4] != homes).any()
    assert (run.world.camp.predators, twin.world.camp.predators) == ("light", "none")
    assert run.metrics() == twin.metrics()


def test_a_saved_run_keeps_its_guest(sleeper, tmp_path):
    run = Run("survival", **SMALL)
    run.adopt(sleeper)
    run.advance(10)
    run.save(tmp_path / "run.npz")
    again = Run.load(tmp_path / "run.npz")
    run.advance(30)
    again.advance(30)
    assert again.digest() == run.digest()


def test_an_unfit_policy_changes_nothing(tmp_path):
    run, broken = Run("survival", **SMALL), Run("survival", **SMALL).world.own
    broken.weights["weights"][0] = float("nan")
    policyfile.write(broken, tmp_path / "broken.npz")
    before = run.digest()
    with pytest.raises(BadInput, match="holds no fit policy"):
        run.adopt(tmp_path / "broken.npz")
    assert (run.digest(), run.world.guest, run.departure) == (before, None, None)

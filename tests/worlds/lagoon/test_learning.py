import numpy as np
import pytest

from pylagoon import Run
from pylagoon.core import state
from pylagoon.core.schema import options
from pylagoon.core.streams import Stream
from pylagoon.worlds import settings_for
from pylagoon.worlds.lagoon import evaluation
from pylagoon.worlds.lagoon.kernels import practice
from pylagoon.worlds.lagoon.learning import checks, starts
from pylagoon.worlds.lagoon.learning.habits import SPEED, TURN
from pylagoon.worlds.lagoon.learning.picture import Picture
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Lagoon
from pylagoon.worlds.lagoon.settings import Settings

GENERATION = 45


def small(**settings):
    return Run("lagoon", **{"seed": 6, "fish": 0, "swims": 16, "check_pairs": 4, **settings})


def digest_of(part):
    return state.digest(state.state_of(part))


@pytest.fixture(scope="module")
def trained():
    run = Run("lagoon", seed=6)
    assert run.world.report(None)["verdict"] == "waiting"
    run.advance(20 * GENERATION)
    return run


def test_the_default_habit_starts_at_zero_and_wins_its_checks_within_half_a_minute(trained):
    assert not Run("lagoon").world.trainer.habits.weights.any()
    assert trained.metrics()["ratio_low"] > 1.4
    assert trained.world.report(None)["verdict"] == "better"


def test_the_inspectors_pushes_are_the_rays_own_senses_times_its_weights(trained):
    ray = trained.world.report(focus=1)["ray"]
    weights, senses = trained.world.trainer.habits.weights[0], trained.world.lagoon.senses[0]
    for drives, row in (("turn", TURN), ("speed", SPEED)):
        total = sum(sense["push"] for sense in ray["senses"] if sense["drives"] == drives)
        assert total == pytest.approx(weights[row] @ senses)
        assert total != 0
    assert ray["terms"]["eaten"] > 0 > ray["terms"]["effort"]


def test_the_classic_habit_learns_two_weights_toward_scent_and_away_from_nettles():
    run = Run("lagoon", seed=6, preset="classic", fish=0)
    run.advance(60 * GENERATION)
    weights = run.world.trainer.habits.weights
    assert np.count_nonzero(weights) == 6
    assert (weights[:, TURN, 0] > 1).all()
    assert weights[:, TURN, 2].mean() < 0


def test_a_pair_of_equal_habits_swims_alike_and_leaves_the_lagoon_untouched():
    lagoon = Lagoon(6, "rain", fish=0)
    picture, before = Picture(lagoon.coast), digest_of(lagoon)
    picture.freeze(lagoon, 18.0)
    intakes = picture.race(starts.for_testing(lagoon, 1, 9, Stream(1)), UNTRAINED)
    assert np.array_equal(intakes[:, 0], intakes[:, 1])
    assert len(set(intakes[:, 0])) == 9
    assert digest_of(lagoon) == before


def test_checks_and_the_twin_never_alter_the_run():
    runs = small(check_pairs=2, twin=False), small(check_pairs=9)
    for run in runs:
        run.advance(17 * GENERATION)
    assert runs[0].metrics()["checks"] == 4
    assert digest_of(runs[0].world.lagoon) == digest_of(runs[1].world.lagoon)


def test_checks_owe_nothing_to_the_world_model():
    # With nothing to gain, no habit moves, so only the model could set the two runs apart.
    no_score = dict.fromkeys(["food_reward", "sting_cost", "effort_cost", "edge_cost"], 0)
    runs = [
        small(world_model=model, weather="current", **no_score) for model in ("frozen", "learned")
    ]
    for run in runs:
        run.advance(15 * GENERATION)
    assert runs[0].world.checks.results.any()
    assert digest_of(runs[0].world.checks) == digest_of(runs[1].world.checks)
    assert runs[0].world.report(None)["verdict"] in ("too_early", "no_food")


def test_pooling_steadies_the_badge():
    single, pooled = [], []
    for seed in (8, 9):
        run = Run("lagoon", seed=seed, preset="classic", fish=0, twin=False)
        run.advance(15 * GENERATION - 1)
        assert run.metrics()["ratio"] is None
        run.advance(1 + 600)
        assert run.metrics()["checks"] == 2
        for _ in range(8):
            run.advance(600)
            single.append(run.world.checks.ratio(pooled=1).value)
            pooled.append(run.metrics()["ratio"])
    jumps = [np.abs(np.diff(np.reshape(ratios, (2, -1)))).mean() for ratios in (single, pooled)]
    assert jumps[1] < 0.6 * jumps[0]


@pytest.mark.parametrize("pairs", [36, 324])
def test_the_interval_holds_the_truth_about_95_times_in_100(pairs):
    random, held = np.random.default_rng(1), 0
    for _ in range(1000):
        intakes = random.gamma(4, 0.5, (pairs, 1)) * random.gamma(4, 0.25, (pairs, 2)) * [1.5, 1]
        ratio = checks.ratio_of(intakes)
        held += ratio.low <= 1.5 <= ratio.high
    assert 925 <= held <= 970


def test_with_almost_no_food_there_is_no_ratio():
    assert checks.ratio_of(np.tile([0.09, 0.01], (36, 1))) is None


def test_the_twin_is_the_lagoon_that_untrained_rays_would_have_had():
    run, untrained = small(fish=26), small(fish=26, food_reward=0, sting_cost=0)
    untrained.send("set", effort_cost=0, edge_cost=0)
    for each in (run, untrained):
        each.send("feed", x=9, y=4)
        each.send("set", weather="rain")
        each.send("add", species="manta")
        each.advance(6 * GENERATION)
    assert run.metrics()["twin_eaten"] == untrained.metrics()["eaten"] != run.metrics()["eaten"]
    assert run.world.twins[0].plankton.blooms == run.metrics()["blooms"]


def test_training_is_spread_evenly_over_a_generation(monkeypatch):
    run, batches, imagine = Run("lagoon", fish=0), [], practice.imagine

    def counting(starts, *rest):
        batches.append(len(starts))
        imagine(starts, *rest)

    monkeypatch.setattr(practice, "imagine", counting)
    run.advance(GENERATION)
    assert sum(batches) == 3 * run.settings["swims"]
    assert max(batches) <= sum(batches) / 30


def test_a_teacher_can_switch_habits_without_loss_and_put_them_back_to_zero():
    run = small()
    run.advance(16 * GENERATION)
    keen = run.world.trainer.habits.weights.copy()
    run.send("set", habit="classic", exploration="fixed", swims=4, horizon=3)
    assert run.metrics()["ratio"] is None
    run.advance(3 * GENERATION)
    assert run.world.trainer.habits.weights.any()
    assert run.metrics()["manta_sigma"] == 0.3
    run.send("set", habit="keen")
    assert np.array_equal(run.world.trainer.habits.weights, keen)
    run.advance(10)
    run.send("forget")
    assert not run.world.trainer.habits.weights.any()
    assert run.metrics()["generation"] == 0
    run.advance(GENERATION)
    assert run.world.trainer.habits.weights.any()


def test_a_cost_on_effort_teaches_rays_to_idle():
    run = small(swims=32, effort_cost=1, food_reward=0, sting_cost=0)
    run.advance(15 * GENERATION)
    assert run.world.lagoon.population.slots["speed"][:2].max() < 0.4 * 0.55


@pytest.mark.parametrize("end", ["low", "high"])
def test_both_ends_of_every_range_leave_the_state_finite(end):
    ranged = [option for option in options(Settings).values() if option.low is not None]
    run = Run("lagoon", **{option.name: getattr(option, end) for option in ranged})
    run.advance(GENERATION)
    assert run.metrics()["generation"] == 1
    assert state.is_finite(run.world)


def test_learning_goes_on_in_an_empty_lagoon():
    run = small()
    for species in 2 * ["manta", "stingray", "nettle"] + 3 * ["eagle_ray", "moon_jelly"]:
        run.send("remove", species=species)
    run.advance(15 * GENERATION)
    assert run.metrics()["checks"] == 4
    assert run.world.trainer.habits.weights.any(axis=(1, 2)).all()


@pytest.mark.parametrize("world_model", ["frozen", "learned", "exact"])
@pytest.mark.parametrize("tick", [GENERATION + 3, 6 * GENERATION - 9])
def test_a_run_resumes_exactly_in_mid_forecast_and_mid_check(world_model, tick):
    run, resumed = small(world_model=world_model, horizon=3, weather="whirlpool"), Run("lagoon")
    run.advance(tick - 2)
    run.send("stir", x=9, y=4, vx=9)
    run.send("set", habit="classic" if tick < 100 else "keen", weather="rain")
    run.advance(2)
    resumed.restore(run.snapshot())
    for each in (run, resumed):
        each.advance(GENERATION + 5)
    assert resumed.digest() == run.digest()


def summary(seeds, generations=evaluation.GENERATIONS, **settings):
    cases = evaluation.cases_of(seeds, settings_for("lagoon", settings))
    return evaluation.summarise([evaluation.measure(case, generations) for case in cases])


@pytest.mark.slow
def test_the_classic_preset_reproduces_the_reference():
    results = summary(evaluation.SEEDS, preset="classic")
    assert results["untrained_intake"] == pytest.approx(2.16, rel=0.25)
    assert 1.3 <= results["copy_ratio_mean"] <= 1.7


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [evaluation.SEEDS, range(301, 310)])
def test_the_default_learner_meets_its_targets(seeds):
    results = summary(seeds)
    assert results["cases"] == 54
    assert results["copy_ratio_mean"] >= 2.2
    assert results["copy_ratio_worst"] >= 1.2
    assert results["copy_ratio_early"] >= 1.5
    assert results["live_ratio"] >= 1.8
    assert results["sting_ratio"] <= 0.4
    assert results["untrained_intake"] >= 1.3


@pytest.mark.slow
def test_the_habits_have_not_decayed_after_half_an_hour():
    early, late = (summary([301], generations)["live_ratio"] for generations in (60, 1200))
    assert late > 0.9 * early

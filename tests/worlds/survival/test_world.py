import numpy as np
import pytest

from pylagoon import Run
from pylagoon.core.errors import BadInput
from pylagoon.core.frame import Layout
from pylagoon.core.schema import options
from pylagoon.core.state import restore, state_of
from pylagoon.worlds.survival import evaluation, story
from pylagoon.worlds.survival.learning import players
from pylagoon.worlds.survival.learning.trainer import Trainer
from pylagoon.worlds.survival.learning.trial import Trial, summary
from pylagoon.worlds.survival.rules import names
from pylagoon.worlds.survival.settings import Settings

SMALL = {"worlds": 8, "rollout": 8, "minibatch": 16, "check_worlds": 2, "practice": 56}


def small(seed=0, **settings):
    return Run("survival", seed=seed, **{**SMALL, **settings})


def home(run):
    x, y = run.world.scenery()["homes"][0]
    return {"x": x, "y": y}


def wolves(run):
    return int((run.world.frame()["animal_kinds"] == names.ANIMALS.index("wolf")).sum())


@pytest.mark.parametrize("ticks", [1, 2, 21])
def test_a_saved_run_goes_on_exactly(tmp_path, ticks):
    run = small(company=2, episode_ticks=40)
    run.advance(ticks)
    run.send("set", predators="harsh", alive_reward=0.02)
    run.send("play", agent=1, action="north")
    run.save(tmp_path / "run.npz")
    resumed = Run.load(tmp_path / "run.npz")
    run.advance(20)
    resumed.advance(20)
    assert resumed.digest() == run.digest()


def test_replay_is_exact_whether_or_not_anyone_looks():
    watched, unwatched, other = small(), small(), small(seed=1)
    layout = Layout(watched.world.frame_fields())
    for _ in range(20):
        layout.pack(watched.world.frame())
        watched.world.report(0)
        for run in (watched, unwatched, other):
            run.advance(1)
    assert watched.digest() == unwatched.digest() != other.digest()


def test_neither_checks_nor_visitors_alter_what_is_learned():
    plain, meddled = small(), small(check_worlds=3, agents=2)
    meddled.send("wolf", **home(meddled))
    plain.advance(20)
    meddled.advance(20)
    assert (plain.world.policy.network.weights == meddled.world.policy.network.weights).all()


@pytest.mark.parametrize("end", ["low", "high"])
def test_the_ends_of_every_range_leave_the_state_finite(end):
    for name, option in options(Settings).items():
        # The largest batches are only slow.
        if option.low is None or (end == "high" and name in SMALL):
            continue
        run = small(**{name: getattr(option, end)})
        run.advance(4)
        run.world.verify()
        assert np.isfinite(run.world.trainer.ppo.returns).all(), name


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("camp.worlds.agents", "x", 64),
        ("camp.worlds.animals", "y", -1),
        ("trainer.worlds.memories", "x", 999),
        ("trainer.worlds.headers", "season", 4),
        ("trainer.worlds.regrowing", ..., -1),
        ("trainer.worlds.headers", "regrowing", 1001),
        ("calm_check.trials.0.worlds.planes", ..., 9),
        ("trainer.ppo.order", ..., 10**6),
        ("trainer.ppo.used", ..., -5),
        ("trainer.ppo.adam.square", ..., -1),
        ("trainer.worlds.headers", "seed", 900_001),
        ("wolf_check.frozen.network.weights", ..., np.nan),
        ("camp.played", ..., 7),
    ],
)
def test_a_damaged_state_is_refused(path, field, value):
    run = small()
    snapshot = run.snapshot()
    snapshot.state[f"world.{path}"][field] = value
    with pytest.raises(BadInput, match="out of range"):
        run.restore(snapshot)


def test_any_extreme_number_in_a_state_is_refused_or_harmless():
    run = small(worlds=1, rollout=2, practice=4, agents=1, check_worlds=1, episode_ticks=10)
    run.advance(6)
    world, layout = run.world, Layout(run.world.frame_fields())
    sound = state_of(world)
    # The checks' six batches are all alike.
    for path in (path for path in sound if "trials" not in path or "wolf_check.trials.0" in path):
        for field in sound[path].dtype.names or [...]:
            dtype = sound[path][field].dtype
            if dtype.kind not in "iu":
                continue
            for extreme in (np.iinfo(dtype).min, np.iinfo(dtype).max):
                damaged = sound[path].copy()
                damaged[field] = extreme
                try:
                    restore(world, {**sound, path: damaged})
                    world.verify()
                except BadInput:
                    continue
                for _ in range(2):
                    world.tick()
                assert world.trainer.ppo.updates > sound["trainer.ppo.updates"], (path, field)
                layout.pack(world.frame())
                world.report(0)
                state_of(world)


def test_dropping_berries_and_wolves():
    run = small()
    place = home(run)
    run.send("berries", **place)
    assert run.world.frame()["bushes"][place["y"], place["x"]] == 5
    for _ in range(12):
        run.send("wolf", **place)
    assert wolves(run) == 12
    before = run.digest()
    y, x = np.argwhere(run.world.camp.worlds.plane("terrain")[0] == 0)[0]
    with pytest.raises(BadInput, match="at most 12"):
        run.send("wolf", **place)
    with pytest.raises(BadInput, match="water"):
        run.send("berries", x=x, y=y)
    with pytest.raises(BadInput, match="numbered"):
        run.send("play", agent=4)
    assert run.digest() == before
    run.send("set", predators="light")
    assert wolves(run) == 1


def test_a_played_agent_that_only_rests_dies_and_another_is_born():
    run = small(practice=0, agents=1, predators="none", thirst_rate=10, episode_ticks=60)
    run.send("play", agent=0)
    run.advance(6 * 58)
    ada, bram = run.world.report(None)["diary"][0]["lines"][:2]
    assert ada == "Ada was born and died of thirst."
    assert bram.startswith("Bram was born")


def test_the_diary_tells_a_deed_once_a_day_and_old_news_is_not_repeated():
    run = small(practice=0, agents=1, predators="none", day_ticks=4)
    for action in ["sleep"] * 6 + ["rest"] * 3:
        run.send("play", agent=0, action=action)
        run.advance(6)
    told = run.world.report(None)
    lines = [day["lines"] for day in told["diary"]]
    assert lines == [["Ada was born and slept at home."], ["Ada slept at home."]]
    assert (told["day"], told["news"]) == (3, "")


def test_the_page_takes_deaths_from_among_wolves_and_achievements_from_either_check():
    world = small().world
    assert world.report(None)["check"]["learner"]["drinks"] is None
    world.calm_check.figures[:], world.wolf_check.figures[:] = 0.6, 0.2
    shown = world.report(None)["check"]["learner"]
    assert (shown["drinks"], shown["thirst"]) == (0.6, 0.2)


def test_wolves_come_only_as_survival_rises():
    def level(**settings):
        trainer = Trainer(1, Settings(worlds=64, episode_ticks=10, **settings))
        for _ in range(200):
            trainer.work()
        assert trainer.worlds.headers["seed"].max() in names.TRAINING_SEEDS
        return trainer.predators

    assert level() == "normal"
    assert level(thirst_rate=10, thirst_harm=100, drink_relief=0) == "none"


def test_it_learns_to_live_without_wolves():
    settings = Settings(predators="none", budget=0.7, homing=0)

    def survival(policy):
        trial = Trial(settings, names.unseen_seeds(50), "none")
        return summary(trial.play(policy.act))["survival_rate"]

    assert survival(players.new_policy(settings, 5)) < 0.15
    assert survival(evaluation.train(settings, 5)) > 0.7


def test_a_story_tells_what_its_events_say():
    life = story.live(players.random, Settings(predators="harsh"), names.STORY_SEEDS[0])
    first, last = life.events[0], life.events[-1]
    assert (first.tick, first.day, first.season, first.kind) == (0, 1, "spring", "born")
    assert last.kind.startswith("died")
    assert f"On day {last.tick // 96 + 1}," in life.paragraphs[-1]
    assert story.DEEDS[last.kind] in life.paragraphs[-1]


def test_a_story_says_every_day_only_of_what_no_day_lacked():
    plan = iter(["sleep"] * 8 + ["rest"] * 11 + ["sleep"] * 12)
    settings = Settings(predators="none", day_ticks=4, episode_ticks=31)
    life = story.live(lambda *_: np.array([names.ACTIONS.index(next(plan))]), settings, 0)
    assert [paragraph.split(".")[0] for paragraph in life.paragraphs[1:-1]] == [
        "In spring, Ada slept at home every day",
        "In summer, Ada slept at home on one day",
        "In autumn, Ada slept at home every day",
    ]


@pytest.mark.slow
def test_the_evaluation_meets_its_targets():
    results = evaluation.evaluate([1], Settings(), lambda work, cases, _: list(map(work, cases)))
    for profile, target in (("none", 0.95), ("light", 0.85), ("normal", 0.65)):
        assert results[profile]["learner"]["survival_rate"] >= target
    normal = results["normal"]
    assert normal["learner"]["survival_rate"] >= normal["script"]["survival_rate"]

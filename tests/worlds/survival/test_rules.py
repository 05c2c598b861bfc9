from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylagoon.core.errors import BadInput
from pylagoon.core.state import digest, state_of
from pylagoon.core.streams import Stream
from pylagoon.worlds.survival import commands
from pylagoon.worlds.survival.learning import players
from pylagoon.worlds.survival.learning.trial import Trial, summary
from pylagoon.worlds.survival.rules import events, names
from pylagoon.worlds.survival.rules.names import ACTIONS, FATES, SIDE
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import PRESETS, Settings

seeds = st.integers(0, 999_999)


class Scene:
    """One agent on a map with no animals, whose record can be read and written."""

    def __init__(self, seed=3, predators="none", **settings):
        self.settings = Settings(**{"rabbits": 0, "deer": 0, **settings})
        self.worlds = Worlds(self.settings, [seed], predators=predators)
        self.worlds.animals["kind"] = 0
        self.me = self.worlds.agents[0, 0]

    def set(self, **values):
        for name, value in values.items():
            self.me[name] = value
        return self

    def do(self, action):
        return self.worlds.step([ACTIONS.index(action)])[0]

    def can(self, action):
        return self.worlds.masks()[0, ACTIONS.index(action)]

    def sense(self, name):
        return self.worlds.compact()[0, names.COMPACT.index(name)]

    def go_to_a_clearing(self):
        """Away from home, with three open cells to every side."""
        is_open = np.isin(self.worlds.plane("terrain")[0], (1, 2))
        windows = np.lib.stride_tricks.sliding_window_view(is_open, (7, 7))
        y, x = np.argwhere(windows.all(axis=(2, 3)))[0] + 3
        return self.set(x=x, y=y)

    def put(self, kind, dx, dy):
        slot = 0 if kind == "wolf" else -1
        place = self.me["x"] + dx, self.me["y"] + dy
        self.worlds.animals[0, slot] = names.ANIMALS.index(kind), *place
        return self.worlds.animals[0, slot]

    def repeat(self, *actions):
        while not self.worlds.finished():
            self.do(actions[self.me["age"] % len(actions)])
        return FATES[self.me["fate"]]


def test_the_declared_choices_are_the_rules_own():
    assert get_args(commands.Action) == ACTIONS
    assert get_args(get_args(Settings.__annotations__["predators"])[0]) == names.PROFILES


@given(seeds, st.integers(1, 8))
def test_every_home_has_a_way_to_water(seed, agents):
    worlds = Worlds(Settings(), [seed], agents)
    terrain = np.pad(worlds.plane("terrain")[0], 1, constant_values=3)
    reached = terrain == 0
    for _ in range(4 * SIDE):
        spread = sum(np.roll(reached, way, axis) for way in (1, -1) for axis in (0, 1)) > 0
        reached |= spread & np.isin(terrain, (1, 2))
    homes = worlds.agents["home_y"] + 1, worlds.agents["home_x"] + 1
    assert reached[homes].all()
    assert terrain[homes].all()


def test_a_seed_gives_one_map_and_start_in_every_profile():
    calm = Worlds(Settings(), [0], predators="none")
    for profile, wolves in zip(names.PROFILES, (0, 1, 3, 6), strict=True):
        worlds = Worlds(Settings(), [0], predators=profile)
        assert (worlds.planes == calm.planes).all()
        assert worlds.agents == calm.agents
        assert np.bincount(worlds.animals["kind"][0], minlength=4)[1:].tolist() == [20, 10, wolves]


def test_stocks_stand_on_the_stated_shares_of_the_land():
    worlds = Worlds(Settings(grass_trees=0.1, forest_trees=1, stony_ground=0.3), range(20))
    terrain = worlds.plane("terrain")
    for stock, grass, forest in (("berries", 0.4, 0.2), ("wood", 0.1, 1), ("stone", 0.3, 0.3)):
        shares = [(worlds.plane(stock)[terrain == kind] > 0).mean() for kind in range(4)]
        assert shares == pytest.approx([0, grass, forest, 0], abs=0.015)
    assert [worlds.plane(stock).max() for stock in names.STOCKS] == [5, 10, 8]


@pytest.mark.parametrize(("season", "chance"), [*enumerate([0.005, 0.003, 0.002, 0])])
def test_a_picked_bush_regrows_at_its_seasons_chance(season, chance):
    worlds = Worlds(Settings(grass_berries=1, forest_berries=1), range(400), predators="none")
    worlds.headers["tick"], worlds.headers["season"] = season * 3 * 96, season
    worlds.step(np.full(400, ACTIONS.index("forage")))
    picked = worlds.plane("berries").sum(dtype=int)
    for _ in range(50):
        worlds.step(np.full(400, ACTIONS.index("rest")))
    grown = worlds.plane("berries").sum(dtype=int) - picked
    assert grown == pytest.approx(400 * 50 * chance, rel=0.3)


@given(seeds)
def test_in_any_life_observing_changes_nothing_rest_is_allowed_and_living_never_costs(seed):
    settings = Settings(hunger_cost=0.1, episode_ticks=150)
    watched, unwatched = (Worlds(settings, [seed], 2, "harsh") for _ in range(2))
    stream = Stream(seed)
    while not watched.finished():
        seen = watched.full()
        assert seen["action_mask"][:, ACTIONS.index("rest")].all()
        actions = players.random(watched.compact(), seen["action_mask"], stream)
        rewards = watched.step(actions)
        unwatched.step(actions)
        assert (rewards[watched.fates <= names.SURVIVED] >= 0).all()
    assert digest(state_of(watched)) == digest(state_of(unwatched))
    assert watched.is_sound()


def test_a_longer_life_never_scores_less():
    scores = []
    for ticks in range(1, 230, 12):
        scene = Scene().set(hunger=95, tiredness=95)
        for _ in range(ticks):
            scene.set(health=100).do("store")
        scene.set(health=0, thirst=100).do("store")
        scores.append(scene.me["score"])
    assert (np.diff(scores) > 0).all()


def test_the_hermit_dies_of_thirst():
    scene = Scene()
    assert scene.repeat("sleep") == "thirst"
    assert scene.me["age"] == 233


def test_the_store_and_retrieve_loop_earns_no_more_than_standing_idle():
    looping, idle = Scene().set(berries=1), Scene().set(berries=1)
    assert looping.repeat("store", "retrieve") == idle.repeat("hunt") == "thirst"
    assert looping.me["score"] == idle.me["score"]


def test_store_takes_everything_and_retrieve_gives_one_unit():
    scene = Scene().set(berries=3, meat=1)
    holdings = []
    for action in ("store", "retrieve", "retrieve"):
        scene.do(action)
        holdings.append(scene.me[["store", "meat", "berries"]].tolist())
    assert holdings == [(4, 0, 0), (3, 1, 0), (2, 1, 1)]
    scene.go_to_a_clearing()
    assert not scene.can("store")
    assert not scene.can("retrieve")


@pytest.mark.parametrize(
    ("action", "away", "changes"),
    [
        ("eat", False, {"hunger": -39.7, "meat": -1, "berries": 0}),
        ("rest", False, {"tiredness": -4.8, "health": 0.5}),
        ("sleep", False, {"tiredness": -29.8, "health": 3}),
        ("sleep", True, {"tiredness": -19.8, "health": 2}),
        ("north", True, {"tiredness": 0.35, "y": -1, "x": 0}),
        ("east", True, {"y": 0, "x": 1}),
        ("drink", True, {"thirst": 0.5, "age": 1}),  # masked, and still a tick
    ],
)
def test_what_an_action_does(action, away, changes):
    scene = Scene().set(health=50, hunger=50, tiredness=50, meat=1, berries=1)
    before = (scene.go_to_a_clearing() if away else scene).me.copy()
    scene.do(action)
    assert {name: scene.me[name] - before[name] for name in changes} == pytest.approx(changes)


@pytest.mark.parametrize(
    ("need", "harm", "fate"),
    [("hunger", 2, "hunger"), ("thirst", 3, "thirst"), ("tiredness", 1, "exhaustion")],
)
def test_a_full_need_kills(need, harm, fate):
    scene = Scene().set(health=30, **{need: 100})
    assert scene.repeat("hunt") == fate
    assert scene.me["age"] == 30 / harm
    assert events.latest(scene.worlds, 0, scene.settings)[-1].kind == f"died_of_{fate}"


def test_hunting_gives_meat_and_costs_health():
    scene = Scene(deer=1).go_to_a_clearing()
    deer = scene.put("deer", 2, 0)
    scene.do("hunt")
    assert deer["x"] - scene.me["x"] == 3
    scene.put("deer", 0, 1)
    scene.do("hunt")
    assert scene.me[["meat", "health"]].tolist() == (3, 98)


def test_a_wolf_closes_in_then_bites_and_bites_a_sleeper_harder():
    scene = Scene(predators="normal").go_to_a_clearing()
    scene.put("wolf", 2, 0)
    healths = []
    for action in ("store", "store", "sleep"):
        scene.do(action)
        healths.append(scene.me["health"])
    assert healths == [100, 85, 85 + 2 - 25]


def test_a_profiles_wolves_follow_its_settings():
    settings = {"light_wolves": 4, "light_range": 2, "light_bite": 30, "light_sleeper_bite": 7}
    worlds = Worlds(Settings(**settings), [1], predators="light")
    assert (worlds.animals["kind"] == names.ANIMALS.index("wolf")).sum() == 4
    scene = Scene(predators="light", **settings).go_to_a_clearing()
    for steps_away, chased in ((3, False), (2, True), (1, True)):
        scene.put("wolf", steps_away, 0)
        scene.do("sleep")
        assert scene.me["was_chased"] == chased
    assert scene.me["health"] == 100 - 30 - 7


def test_the_faintest_memory_makes_way_for_a_new_one():
    scene = Scene(memory_places=2).set(x=20, y=20)
    for east in (1, 2, 3):
        scene.put("wolf", east, 0)
        scene.worlds.rows[:] = 0  # so that the wolf cannot move
        scene.worlds.headers["wolf_range"] = 0
        scene.do("rest")
    assert sorted(scene.worlds.memories["x"][0, 0, names.MEMORIES.index("danger")]) == [22, 23]
    assert scene.worlds.full()["memory_features"][0, names.MEMORY.index("danger_count")] == 1


def test_prey_wanders_evenly_and_comes_back_at_the_rate_of_regrowth():
    settings = Settings(rabbits=60, deer=0, flight_range=0)
    worlds = Worlds(settings, range(100), predators="none")
    rest, before = np.full(100, ACTIONS.index("rest")), worlds.animals.copy()
    worlds.step(rest)
    east, south = ((worlds.animals[axis] - before[axis])[:, names.WOLF_SLOTS :] for axis in "xy")
    shares = [(moved == way).mean() for moved in (east, south) for way in (1, -1)]
    assert shares == pytest.approx([0.18] * 4, abs=0.025)  # a fifth, less those that are blocked
    worlds.animals["kind"] = 0
    for _ in range(50):
        worlds.step(rest)
    assert (worlds.animals["kind"] > 0).sum() == pytest.approx(6000 * (1 - 0.995**50), rel=0.1)


@given(seeds)
def test_foraging_is_allowed_just_where_a_stock_stands(seed):
    settings = Settings(spring_growth=0.1, most_berries=2, most_wood=1, most_stone=1)
    worlds, stream = Worlds(settings, [seed], 8, "none"), Stream(seed)
    for _ in range(40):
        masks, agents = worlds.masks(), worlds.agents[0]
        stocks = sum(worlds.plane(stock)[0, agents["y"], agents["x"]] for stock in names.STOCKS)
        assert (masks[:, ACTIONS.index("forage")] == (stocks > 0)).all()
        worlds.step(stream.below(8, ACTIONS.index("forage") + 1))


def test_home_is_safe():
    scene = Scene(predators="harsh")
    for _ in range(20):
        scene.put("wolf", 0, 0)
        scene.do("rest")
    assert scene.me["health"] == 100


@given(seeds, st.integers(4, 10), st.sampled_from([0.005, 0.4]))
def test_memory_points_at_the_nearest_food_and_water_in_view(seed, sight, berries):
    seen = Worlds(Settings(sight=sight, grass_berries=berries, forest_berries=0), [seed]).full()
    assert seen["local_grid"].any(axis=1).sum() == (2 * sight + 1) ** 2
    grid = dict(zip(names.GRID, seen["local_grid"][0], strict=True))
    memory = dict(zip(names.MEMORY, seen["memory_features"][0], strict=True))
    for kind, channel in (("food", "berries"), ("water", "water")):
        steps = np.abs(np.argwhere(grid[channel]) - 10).sum(axis=1).min(initial=32)
        assert memory[f"{kind}_distance"] * 32 == steps
        if steps < 32:
            dy, dx = (round(memory[f"{kind}_{way}"] * steps) for way in ("south", "east"))
            assert grid[channel][10 + dy, 10 + dx]


def test_a_wolf_is_seen_where_it_is_and_forgotten_in_fifty_ticks():
    scene = Scene().go_to_a_clearing()
    wolf = scene.put("wolf", 0, -3)
    picture = scene.worlds.full()["local_grid"][0, names.GRID.index("wolves")]
    assert np.argwhere(picture).tolist() == [[7, 10]]
    assert scene.sense("wolf_south") == -1
    scene.do("rest")
    wolf["kind"] = 0
    for _ in range(49):
        scene.do("rest")
    assert scene.sense("danger_south") == -1
    scene.do("rest")
    assert scene.sense("danger_distance") == 1


@pytest.mark.parametrize("sight", [4, 10])
def test_what_is_out_of_view_is_not_observed(sight):
    scene = Scene(rabbits=1, sight=sight).set(x=20, y=20)
    before = scene.worlds.compact()
    scene.put("wolf", sight + 1, 0)
    scene.put("rabbit", 0, sight + 1)
    assert (scene.worlds.compact() == before).all()


def test_the_full_observation_has_its_stated_shapes_and_shows_other_agents():
    seen = Worlds(Settings(), [1, 2], agents=2).full()
    assert [part.shape for part in seen.values()] == [(4, 15, 21, 21), (4, 14), (4, 12), (4, 12)]
    assert (seen["local_grid"][:, names.GRID.index("agents")].sum(axis=(1, 2)) == 1).all()
    assert (seen["local_grid"][:, [0, 1, 2, 3, 14]].sum(axis=1) == 1).all()


@pytest.mark.parametrize(("store", "expected"), [(3, []), (4, ["provided"])])
def test_a_store_counts_if_winter_begins_with_enough_in_it(store, expected):
    scene = Scene().set(store=store)
    scene.worlds.skip_to(0, 9 * 96 - 2)
    kinds = []
    for _ in range(3):
        scene.do("rest")
        kinds += [event.kind for event in events.latest(scene.worlds, 0, scene.settings)]
    assert kinds == expected


def test_a_hard_winter_has_no_food_and_hands_hold_two():
    scene = Scene(**PRESETS["hard_winter"], grass_berries=1, forest_berries=1, rabbits=1)
    scene.set(berries=1).do("forage")
    assert scene.me["berries"] == 2
    scene.worlds.skip_to(0, 18 * 96 - 1)
    scene.do("store")
    assert scene.me["winter_store"] == 2
    scene.put("rabbit", 0, 0)
    assert not scene.can("hunt")
    scene.do("forage")
    assert scene.me["berries"] == scene.sense("food_nearness") == 0


def test_random_play_dies_and_the_script_lives():
    chance, script = (
        summary(Trial(Settings(), names.unseen_seeds(60), "normal").play(player))
        for player in (players.random, players.script)
    )
    assert chance["survival_rate"] <= 0.05
    assert script["survival_rate"] >= 0.6


@pytest.mark.parametrize(
    "misuse",
    [
        lambda worlds: worlds.step([12]),
        lambda worlds: worlds.step([0, 0]),
        lambda worlds: worlds.step([0.5]),
        lambda worlds: worlds.reset(1, 0, "none"),
        lambda worlds: worlds.reset(0, -1, "harsh"),
        lambda worlds: worlds.reset(0, 0, "nromal"),
        lambda worlds: worlds.compact(-1),
        lambda worlds: worlds.retune(Settings(day_ticks=0)),
    ],
)
def test_misuse_is_refused_and_changes_nothing(misuse):
    worlds = Worlds(Settings(), [1])
    before = digest(state_of(worlds))
    with pytest.raises(BadInput):
        misuse(worlds)
    assert digest(state_of(worlds)) == before

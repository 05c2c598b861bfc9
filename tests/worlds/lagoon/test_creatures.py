import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylagoon import BadInput
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.commands import Add, Lead, Place, Remove, Startle, Stir
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Habits, Lagoon
from pylagoon.worlds.lagoon.rules.water import WEATHERS
from pylagoon.worlds.lagoon.species import MOST_OF_EACH, SPECIES, Kind, Mode

seeds = st.integers(0, 10_000)
every_weather = pytest.mark.parametrize("weather", WEATHERS)


def advance(lagoon, seconds, **options):
    for _ in range(round(30 * seconds)):
        lagoon.tick(UNTRAINED, **options)


def alone(species, fish=0, at=(10.0, 4.0)):
    """A lagoon without food, and its one creature."""
    lagoon = Lagoon(1, "calm", fish)
    lagoon.population.slots[:] = 0
    lagoon.plankton.food[:] = lagoon.plankton.scent[:] = 0
    lagoon.apply(Place(species, *at))
    return lagoon, lagoon.population.slots[0]


def shallows():
    return Lagoon(1, "calm", 0).coast.places(Kind.STINGRAY, 1, Stream(1))[0]


def is_in_its_water(lagoon, creature):
    species, x, y = SPECIES[creature["species"]], creature["x"], creature["y"]
    depth = maps.value_at(lagoon.coast.depth, x, y)
    return species.shallowest <= depth <= species.deepest and 0 < x < 16 and 0 < y < 10


@every_weather
@settings(max_examples=5)
@given(seed=seeds)
def test_nothing_leaves_its_water_whatever_its_habit_or_the_visitor_does(weather, seed):
    lagoon, stream = Lagoon(seed, weather, fish=26), Stream(seed)
    habits = Habits(seed % 2 == 0, 3 * stream.normal(UNTRAINED.weights.shape))
    for _ in range(240):
        x, y, who = stream.uniform(3) * (16, 10, 12)
        for command in (Lead(int(who) + 1, x, y), Stir(x, y, 50, -50), Startle(12 - int(who))):
            lagoon.apply(command)
        for _ in range(7):
            lagoon.tick(habits)
        assert all(is_in_its_water(lagoon, creature) for creature in lagoon.population.slots[:12])
    for fish in lagoon.schools.fish:
        assert maps.value_at(lagoon.coast.depth, fish["x"], fish["y"]) >= 0.9


@every_weather
@settings(max_examples=8)
@given(seed=seeds)
def test_an_added_creature_is_in_its_water_within_eight_seconds(weather, seed):
    lagoon = Lagoon(seed, weather, fish=0)
    for species in SPECIES * 3:
        lagoon.apply(Add(species.name))
    added = lagoon.population.slots[12:27]
    assert not any(is_in_its_water(lagoon, creature) for creature in added)
    advance(lagoon, 8)
    assert all(is_in_its_water(lagoon, creature) for creature in added)
    assert (added["mode"] != Mode.ARRIVING).all()


def test_a_removed_creature_swims_out_and_its_id_is_never_used_again():
    lagoon, manta = alone("manta")
    first_id = manta["id"]
    advance(lagoon, 1)
    lagoon.apply(Remove("manta"))
    advance(lagoon, 4)
    assert manta["mode"] == Mode.LEAVING
    assert math.dist((manta["x"], manta["y"]), (10, 4)) > 0.5
    advance(lagoon, 4.1)
    assert manta["mode"] == Mode.EMPTY
    with pytest.raises(BadInput, match="no manta"):
        lagoon.apply(Remove("manta"))
    lagoon.apply(Add("manta"))
    assert manta["id"] == first_id + 1


@settings(max_examples=8)
@given(seed=seeds)
def test_no_stingray_leaves_over_the_beach(seed):
    lagoon = Lagoon(seed, "calm", fish=0)
    for place in lagoon.coast.places(Kind.STINGRAY, 12, Stream(seed)):
        lagoon.apply(Place("stingray", *place))
    advance(lagoon, 1)
    for _ in range(12):
        lagoon.apply(Remove("stingray"))
    for _ in range(40):
        advance(lagoon, 0.2)
        for ray in lagoon.population.slots[12:24]:
            if ray["mode"] == Mode.LEAVING and 0 < ray["x"] < 16 and 0 < ray["y"] < 10:
                assert maps.value_at(lagoon.coast.depth, ray["x"], ray["y"]) > 0.1


def test_the_lagoon_fills_to_its_limit_even_while_others_are_leaving():
    lagoon = Lagoon(1, "calm", fish=0)
    for species in SPECIES:
        for _ in range(MOST_OF_EACH - species.start):
            lagoon.apply(Add(species.name))
    for _ in range(60):
        lagoon.apply(Remove("nettle"))
        lagoon.apply(Add("nettle"))
    assert [len(lagoon.population.of(kind)) for kind in Kind] == [MOST_OF_EACH] * len(Kind)
    with pytest.raises(BadInput, match="at most 40"):
        lagoon.apply(Add("manta"))


def test_unsuitable_water_says_why():
    lagoon = Lagoon(1, "calm", fish=0)
    shoal = lagoon.coast.roomy[Kind.STINGRAY][np.argmax(lagoon.coast.roomy[2] @ (-1, 2))]
    for place, why in [
        (Place("stingray", 10, 4), "Too deep"),
        (Place("manta", *shoal), "Too shallow"),
        (Place("moon_jelly", 0.2, 9.8), "dry land. Moon jellies need"),
        (Place("manta", 15.9, 2), "Too near the edge"),
    ]:
        with pytest.raises(BadInput, match=why):
            lagoon.apply(place)


def test_an_untrained_ray_cruises_and_eats_by_density():
    lagoon, ray = alone("eagle_ray")
    lagoon.plankton.food[:] = 0.5 * lagoon.coast.wet
    lagoon.tick(UNTRAINED)
    assert ray["speed"] == pytest.approx(0.65 * 0.6)
    assert lagoon.eaten[Kind.EAGLE_RAY] == pytest.approx(0.8 * 0.5 / 30, rel=1e-3)
    assert (lagoon.plankton.food[15:35, 50:70] < 0.495).sum() == 9


def test_a_nettle_stings_once_a_flinch_and_a_moon_jelly_never():
    for jelly, stings in (("nettle", 1), ("moon_jelly", 0)):
        lagoon, _ = alone("manta")
        lagoon.apply(Place(jelly, 10, 4))
        advance(lagoon, 0.9)
        assert lagoon.stings.sum() == stings


def test_a_stingray_rests_away_from_food_and_rises_when_startled():
    lagoon, ray = alone("stingray", at=shallows())
    modes = []
    for _ in range(120 * 30):
        lagoon.tick(UNTRAINED, blooming=False)
        modes.append(ray["mode"] == Mode.RESTING)
    changes = np.flatnonzero(np.diff(modes))
    rests = (changes[1::2] - changes[:-1:2]) / 30
    assert len(rests) >= 2
    assert all(6 <= rest <= 14.1 for rest in rests)
    while ray["mode"] != Mode.RESTING:
        lagoon.tick(UNTRAINED, blooming=False)
    lagoon.apply(Startle(int(ray["id"])))
    lagoon.tick(UNTRAINED)
    assert ray["mode"] == Mode.SWIMMING


def test_a_feasting_manta_somersaults_after_three_seconds_and_then_every_forty():
    lagoon, manta = alone("manta")
    somersaults = []
    for tick in range(1, 50 * 30):
        lagoon.plankton.food[:] = lagoon.coast.wet
        lagoon.tick(UNTRAINED)
        if manta["since_somersault"] == 0:
            somersaults.append(tick / 30)
    assert somersaults == pytest.approx([3, 43], abs=0.1)


@pytest.mark.parametrize("species", ["manta", "moon_jelly"])
def test_a_led_creature_follows_and_a_startled_one_darts(species):
    lagoon, creature = alone(species)
    for _ in range(5):
        lagoon.apply(Lead(int(creature["id"]), 12, 2))
        advance(lagoon, 1)
    assert math.dist((creature["x"], creature["y"]), (12, 2)) < 0.6
    advance(lagoon, 4)
    lagoon.apply(Startle(int(creature["id"])))
    speeds = [advance(lagoon, 0.1) or creature["speed"] for _ in range(12)]
    assert max(speeds) > 1.5 * SPECIES[creature["species"]].top_speed


def test_rays_keep_apart():
    lagoon, first = alone("manta")
    second = lagoon.population.slots[1]
    lagoon.apply(Place("manta", 10, 4.1))
    second["hx"], second["hy"], second["stream"] = first["hx"], first["hy"], first["stream"]
    advance(lagoon, 5)
    assert math.dist((first["x"], first["y"]), (second["x"], second["y"])) > 1


def test_fish_school_flee_the_pointer_and_take_food():
    lagoon, _ = alone("moon_jelly", fish=26)
    without_fish, _ = alone("moon_jelly")
    fish = lagoon.schools.fish
    for each in (lagoon, without_fish):
        each.plankton.food[:] = each.coast.wet
        advance(each, 20, blooming=False)
    assert lagoon.plankton.food.sum() < 0.99 * without_fish.plankton.food.sum()
    assert np.hypot(fish["x"].std(), fish["y"].std()) < 0.7
    speeds = np.hypot(fish["vx"], fish["vy"])
    assert 0.349 < speeds.min() <= speeds.max() < 1.151
    lagoon.apply(Stir(fish["x"].mean(), fish["y"].mean()))
    advance(lagoon, 0.4)
    assert 1.3 < np.hypot(fish["vx"], fish["vy"]).max() < 2.101

"""The coast, the flow and the plankton."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylagoon.worlds.lagoon.commands import Feed, Stir
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.rules import grid, plankton
from pylagoon.worlds.lagoon.rules.coast import coast_of
from pylagoon.worlds.lagoon.rules.lagoon import UNTRAINED, Lagoon
from pylagoon.worlds.lagoon.rules.water import WEATHERS


def flood(water):
    """The part of `water` that is connected to its first cell."""
    reached = np.zeros_like(water)
    waiting = [tuple(np.argwhere(water)[0])]
    while waiting:
        row, col = waiting.pop()
        if water[row, col] and not reached[row, col]:
            reached[row, col] = True
            waiting += [(row + up, col + right) for up in (-1, 0, 1) for right in (-1, 0, 1)]
    return reached


@given(st.integers(0, 2**32 - 1))
def test_every_coast_has_the_same_shares_and_connected_waters(seed):
    coast = coast_of(seed)
    bands = np.histogram(coast.depth, [-9, 0, 0.35, 1.4, 2.4, 6.71])[0] / coast.depth.size
    assert bands == pytest.approx([0.17, 0.04, 0.13, 0.14, 0.53], abs=0.01)
    assert coast.ray_waters.mean(axis=(1, 2)) == pytest.approx([0.53, 0.61, 0.27], abs=0.035)
    assert maps.value_at(coast.depth, 0.5, 9.5) < 0
    assert maps.value_at(coast.depth, 9, 4.5) > 2
    for water in coast.edges > 0.15:
        assert np.array_equal(flood(water), water)


@given(st.floats(), st.floats())
def test_no_place_reads_outside_a_map(x, y):
    assert 1 <= maps.value_at(grid.hump(8, 5, 3) + 1, x, y) <= 2


def test_sampling_is_bilinear():
    cells = (grid.X + 10 * grid.Y).astype(np.float32)
    assert maps.value_at(cells, 3.21, 4.56) == pytest.approx(48.81, abs=1e-3)


def test_blur_matches_numpy():
    cells, taps, out = grid.hump(1, 9, 2), np.array([1, 2, 4, 2, 1], np.float32), grid.blank()
    maps.blur(cells, taps, out)
    for axis in (0, 1):
        cells = np.apply_along_axis(np.convolve, axis, cells, taps, "same")
    assert np.allclose(out, cells, atol=1e-4)


def test_the_far_scent_goes_round_a_wall_and_not_through_it():
    source, allowed, out = grid.blank(), grid.blank() + 1, grid.blank()
    source[10, 40] = 1
    allowed[:40, 50] = 0
    maps.spread(source, allowed, 3.0, out)
    assert out[10, 30] == pytest.approx(math.exp(-10 * maps.CELL / 3), rel=1e-4)
    assert 0 < out[10, 60] < math.exp(-60 * maps.CELL / 3)


def test_plankton_drifts_diffuses_and_halves_in_a_minute():
    food, flow = grid.hump(5, 5, 0.6), grid.blank(2)
    flow[0] = 0.05
    total, height = food.sum(), np.average((grid.Y - 5) ** 2, weights=food)
    maps.carry(food, flow, grid.blank() + 1, plankton.DIFFUSION, plankton.DECAY, 1 / 30, 1800)
    assert food.sum() / total == pytest.approx(0.5, abs=0.01)
    assert np.average(grid.X, weights=food) == pytest.approx(5 + 0.05 * 60, abs=0.05)
    widened = np.average((grid.Y - 5) ** 2, weights=food) - height
    assert widened == pytest.approx(2 * 0.02 * 60, rel=0.06)


@pytest.mark.parametrize("weather", WEATHERS)
def test_plankton_stays_a_density_and_in_the_water_however_it_is_stirred(weather):
    lagoon = Lagoon(2, weather, fish=26)
    for tick in range(300):
        if tick % 10 == 0:
            lagoon.apply(Feed(7, 4))
        lagoon.apply(Stir(7.5, 4, 100, 100))
        lagoon.tick(UNTRAINED)
        assert 0 <= lagoon.plankton.food.min() <= lagoon.plankton.food.max() <= 1
    assert not lagoon.plankton.food[lagoon.coast.depth <= 0.3].any()


def test_a_tap_feeds_on_water_and_not_on_land():
    lagoon = Lagoon(1, "calm", fish=0)
    food = lagoon.plankton.food
    food[:] = 0
    lagoon.apply(Feed(0.5, 9.5))
    assert not food.any()
    lagoon.apply(Feed(10, 4))
    assert food.sum() * maps.CELL**2 == pytest.approx(0.9 * math.pi * 0.8**2, rel=0.01)


@pytest.mark.parametrize(("weather", "blooms"), [("calm", 3), ("rain", 12)])
def test_blooms_come_faster_in_rain(weather, blooms):
    lagoon = Lagoon(1, weather, fish=0)
    before = lagoon.plankton.blooms
    for _ in range(25 * 30):
        lagoon.tick(UNTRAINED)
    assert lagoon.plankton.blooms - before == blooms


@pytest.mark.parametrize(("weather", "peak"), [("current", 0.4), ("whirlpool", 0.55)])
def test_weather_ramps_up_over_three_seconds(weather, peak):
    water = Lagoon(1, "calm", fish=0).water
    water.weather = WEATHERS.index(weather)
    speeds = []
    for _ in range(120):
        speeds.append(np.hypot(*water.flow).max())
        water.tick()
    assert [speeds[tick] for tick in (0, 45, 90, 119)] == pytest.approx(
        [0.02, peak / 2, peak, peak], abs=0.05
    )


def test_only_a_fast_stroke_leaves_a_jet_and_it_is_gone_in_four_seconds():
    water = Lagoon(1, "calm", fish=0).water
    calm = water.flow.copy()
    water.stir(10, 4, 1, 0)
    water.tick()
    assert np.array_equal(water.flow, calm)
    water.stir(10, 4, 8, 0)
    water.tick()
    assert maps.value_at(water.flow[0], 10, 4) > 0.3
    for _ in range(121):
        water.tick()
    assert np.array_equal(water.flow, calm)

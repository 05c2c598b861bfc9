"""The learned world model."""

import numpy as np
import pytest

from pylagoon import Run
from pylagoon.core.streams import Stream
from pylagoon.worlds import settings_for
from pylagoon.worlds.lagoon import evaluation
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.learning import flows
from pylagoon.worlds.lagoon.learning.model import LOOK_TICKS, WorldModel
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.water import WEATHERS

NO_JELLIES = np.zeros((1, 3))


def test_it_learns_physics_that_no_weather_has_from_maps_alone():
    wet, flow = (grid.TO_FRAME > maps.CELL).astype(np.float32), grid.blank(2)
    flow[0], flow[1] = -0.2, 0.1
    food = 0.8 * (grid.hump(11, 3, 1) + grid.hump(8, 5, 1))
    model = WorldModel(wet, food, NO_JELLIES)
    for _ in range(30):
        maps.carry(food, flow, wet, 0.01, 0.04, 1 / 30, LOOK_TICKS)
        model.look(food, NO_JELLIES)
    learned = [np.average(part, weights=food) for part in flows.field(model.flow_weights())]
    assert learned == pytest.approx([-0.2, 0.1], abs=0.02)
    assert model.diffusion == pytest.approx(0.01, abs=0.004)
    assert model.loss == pytest.approx(0.04, abs=0.005)


def test_it_learns_a_drift_from_jellies_in_water_without_plankton():
    jellies = np.array([[1.0, 4, 3], [2, 8, 7], [3, 11, 4]])
    model = WorldModel(grid.blank() + 1, grid.blank(), jellies)
    for _ in range(20):
        jellies[:, 1] += 0.3 * LOOK_TICKS / 30
        model.look(grid.blank(), jellies)
    east = flows.field(model.flow_weights())[0]
    assert maps.value_at(east, *jellies[0, 1:]) == pytest.approx(0.3, abs=0.03)


def test_the_flow_in_cells_and_at_places_is_the_same_flow():
    weights = 0.1 * Stream(1).normal(flows.COUNT)
    at_places = flows.patterns_at(grid.X.ravel(), grid.Y.ravel()) @ weights
    assert np.allclose(flows.field(weights).reshape(2, -1), at_places, atol=1e-6)


def test_fish_teach_it_that_food_goes_faster():
    losses = []
    for fish in (0, 260):
        run = Run("lagoon", seed=6, fish=fish, swims=2, twin=False)
        run.advance(600)
        losses.append(run.metrics()["food_loss"])
    assert 0.01 < losses[0] < 0.7 * losses[1]


def test_its_error_jumps_when_the_weather_changes_and_then_falls():
    run = Run("lagoon", seed=6, swims=16, twin=False)

    def errors(looks):
        for _ in range(looks):
            run.advance(LOOK_TICKS)
            metrics = run.metrics()
            yield (
                np.array([metrics["forecast_error"], metrics["frozen_error"]]) / metrics["plankton"]
            )

    calm = np.mean(list(errors(40))[20:], axis=0)
    run.send("set", weather="whirlpool")
    changing = np.max(list(errors(10)), axis=0)
    settled = np.mean(list(errors(30))[10:], axis=0)
    assert changing[0] > 1.4 * calm[0]
    assert settled[0] < 0.75 * changing[0]
    assert settled[0] < 0.5 * settled[1]


@pytest.mark.parametrize("weather", WEATHERS)
def test_its_forecast_has_under_half_the_error_of_a_frozen_map(weather):
    settings = settings_for("lagoon", {"weather": weather, "swims": 16})
    learned, frozen = evaluation.forecast_test(evaluation.Case(6, True, settings))
    assert learned < 0.5 * frozen


@pytest.mark.parametrize(("world_model", "carried"), [("frozen", 0), ("learned", 1), ("exact", 1)])
def test_practice_runs_in_the_chosen_model(world_model, carried):
    run = Run("lagoon", seed=6, weather="current", world_model=world_model, swims=2, horizon=6)
    run.advance(4 * 45 - 1)
    run.world.lagoon.plankton.food[:] = grid.hump(7, 3, 1)
    run.advance(10)
    picture = run.world.foresight.picture
    moved = np.average(grid.X, weights=picture.food[picture.stills - 1]) - 7
    assert moved == pytest.approx(carried * 0.4 * 5.5, abs=0.5)


def test_an_arriving_nettle_does_not_scramble_the_exact_forecast():
    run = Run("lagoon", seed=6, world_model="exact", swims=2, fish=0)
    run.send("remove", species="stingray")
    run.advance(6 * 45)
    run.send("add", species="nettle")
    run.advance(10)
    assert np.abs(np.diff(run.world.foresight.picture.nettles, axis=0)).max() < 0.5

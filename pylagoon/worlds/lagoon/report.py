"""The lagoon in numbers: flat metrics for charts and files, and details for the page's panels."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylagoon.core.world import Metrics
from pylagoon.worlds.lagoon.kernels import maps, practice
from pylagoon.worlds.lagoon.kernels.senses import FEELER, GLANCES
from pylagoon.worlds.lagoon.learning.habits import SPEED, TURN
from pylagoon.worlds.lagoon.learning.trainer import GENERATION_TICKS, score_weights
from pylagoon.worlds.lagoon.rules.grid import DT
from pylagoon.worlds.lagoon.species import RAY_COUNT, RAYS, SPECIES

if TYPE_CHECKING:
    from pylagoon.worlds.lagoon.world import LagoonWorld


def metrics(world: "LagoonWorld") -> Metrics:
    lagoon, checks, model = world.lagoon, world.checks, world.foresight.model
    twin = world.twins[0] if world.twins else None
    ratio, low, high = checks.ratio() or (None, None, None)
    figures: Metrics = {
        "seconds": round(lagoon.plankton.ticks * DT, 3),
        "generation": world.trainer.generation,
        "lifetime_generations": lagoon.plankton.ticks // GENERATION_TICKS,
        "weather": lagoon.water.weather,
        "plankton": float(lagoon.plankton.food.sum()) * maps.CELL**2,
        "blooms": lagoon.plankton.blooms,
        "checks": checks.finished,
        "ratio": ratio,
        "ratio_low": low,
        "ratio_high": high,
        "eaten": float(lagoon.eaten.sum()),
        "stings": int(lagoon.stings.sum()),
        "twin_eaten": float(twin.eaten.sum()) if twin else None,
        "twin_stings": int(twin.stings.sum()) if twin else None,
        "forecast_error": model.error * maps.CELL**2,
        "frozen_error": model.frozen_error * maps.CELL**2,
        "food_loss": model.loss,
    }
    for kind, species in enumerate(SPECIES):
        figures[f"{species.name}_count"] = len(lagoon.population.of(kind))
    for kind, species in enumerate(RAYS):
        own = checks.ratio(kind)
        figures[f"{species.name}_ratio"] = own.value if own else None
        figures[f"{species.name}_sigma"] = world.trainer.pupils.species[kind].sigma
    return figures


def details(world: "LagoonWorld", focus: int | None) -> dict[str, Any]:
    pupils = world.trainer.pupils
    senses = [pupils.habit.senses[index] for index in pupils.habit.learning]
    return {
        "verdict": _verdict(world),
        "seconds_to_check": world.checks.wait * DT,
        "senses": [
            {"label": sense.label, "help": sense.help, "steers": sense.drives == TURN}
            for sense in senses
        ],
        "weights": [evolution.weights for evolution in pupils.species],
        "weight_limit": pupils.habit.recipe.weight_limit,
        "ray": None if focus is None else _inspect(world, focus),
    }


def _verdict(world: "LagoonWorld") -> str:
    """What the badge may claim."""
    ratio = world.checks.ratio()
    if not world.checks.finished:
        return "waiting"
    if ratio is None:
        return "no_food"
    if ratio.low <= 1 <= ratio.high:
        return "too_early"
    return "better" if ratio.value > 1 else "worse"


def _inspect(world: "LagoonWorld", creature_id: int) -> dict[str, Any] | None:
    """What one ray senses, what it makes of that, and how its species scores in practice."""
    lagoon, trainer = world.lagoon, world.trainer
    slot = lagoon.population.slot_of(creature_id)
    if slot is None or lagoon.population.slots[slot]["species"] >= RAY_COUNT:
        return None
    ray = lagoon.population.slots[slot]
    kind = int(ray["species"])
    pushes = trainer.pupils.weights[kind] * lagoon.senses[slot]
    terms = trainer.mean_terms[kind] * score_weights(trainer.settings)
    return {
        "id": creature_id,
        "species": kind,
        "senses": [
            {
                "label": sense.label,
                "help": sense.help,
                "drives": {TURN: "turn", SPEED: "speed", None: None}[sense.drives],
                "value": lagoon.senses[slot, index],
                "push": pushes[:, index].sum(),
            }
            for index, sense in enumerate(trainer.pupils.habit.senses)
        ],
        "terms": dict(zip(practice.TERMS, terms, strict=True)),
        "probes": _probes(world, ray),
    }


def _probes(world: "LagoonWorld", ray: np.void) -> list[dict[str, Any]]:
    """Where the ray smells and looks, from its own centre and heading, and what is there."""
    plankton = world.lagoon.plankton
    reach = SPECIES[ray["species"]].reach
    pairs = [("scent", plankton.scent, reach * FEELER[0], reach * FEELER[1])]
    if world.trainer.pupils.habit.keen:
        pairs += [("food", plankton.food, ahead, aside) for ahead, aside in GLANCES]
    probes = []
    for kind, cells, ahead, aside in pairs:
        for left in (aside, -aside):
            x = ray["x"] + ahead * ray["hx"] - left * ray["hy"]
            y = ray["y"] + ahead * ray["hy"] + left * ray["hx"]
            value = maps.value_at(cells, x, y)
            probes.append({"kind": kind, "ahead": ahead, "left": left, "value": value})
    return probes

"""The automaton in numbers: flat metrics for charts and files, and details for the panels."""

from typing import TYPE_CHECKING, Any

from pylagoon.core.world import Metrics
from pylagoon.worlds.automaton.learning.rescue import KINDS
from pylagoon.worlds.automaton.rules.knobs import NAMES
from pylagoon.worlds.automaton.rules.statistics import LIVE, Statistics, interest

if TYPE_CHECKING:
    from pylagoon.worlds.automaton.world import AutomatonWorld


def metrics(world: "AutomatonWorld") -> Metrics:
    grid, controller, accuracy = world.grid, world.controller, world.controller.accuracy
    error, still_error = accuracy.recent.tolist() if accuracy.checks else (None, None)
    total_error, total_still_error = accuracy.totals.tolist()
    return {
        **dict(zip(NAMES, grid.knobs.tolist(), strict=True)),
        **grid.now._asdict(),
        "interest": float(interest(grid.lately)),
        "twin_interest": float(interest(world.twin.grid.lately)) if world.settings.twin else None,
        "boredom": controller.boredom.smoothed,
        "decisions": controller.decisions,
        "flights": controller.flights,
        "knows": controller.map.knows,
        "shocks": world.disturbances.shocks,
        "rescues": int(world.rescuer.counts.sum()),
        "predicted_live": float(accuracy.predicted[LIVE]) if accuracy.checks else None,
        "actual_live": float(accuracy.actual[LIVE]) if accuracy.checks else None,
        "model_error": error,
        "no_change_error": still_error,
        "model_error_ratio": total_error / total_still_error if total_still_error else None,
    }


def details(world: "AutomatonWorld") -> dict[str, Any]:
    grid, gallery, twin = world.grid, world.gallery, world.twin
    value_map, accuracy = world.controller.map, world.controller.accuracy
    hits = zip(
        gallery.interest.tolist(), gallery.ticks.tolist(), gallery.knobs.tolist(), strict=True
    )
    guesses = zip(Statistics._fields, accuracy.predicted, accuracy.actual, strict=False)
    return {
        "journal": world.journal.entries(),
        "map": {
            "values": value_map.table.values.tolist(),
            "visits": value_map.visits.tolist(),
            "bin": value_map.bin,
        },
        "guesses": [
            {"name": name, "predicted": float(predicted), "actual": float(actual)}
            for name, predicted, actual in guesses
            if accuracy.checks
        ],
        "ranges": [limits.tolist() for limits in grid.ranges],
        "offsets": grid.offsets.tolist(),
        "fields": grid.fields.round(2).tolist(),
        "rescues": dict(zip(KINDS, world.rescuer.counts.tolist(), strict=True)),
        "hits": [
            {"interest": score, "tick": tick, "knobs": knobs} if score else None
            for score, tick, knobs in hits
        ],
        "twin": {
            "knobs": twin.grid.knobs.tolist(),
            "revivals": twin.revivals,
            "mean_interest": (twin.scores / twin.rounds).tolist() if twin.rounds else None,
        },
    }

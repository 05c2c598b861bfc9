"""Where imagined swims begin."""

import math

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import life, maps
from pylagoon.worlds.lagoon.rules.lagoon import Lagoon
from pylagoon.worlds.lagoon.rules.population import UNTRAINED_PACE
from pylagoon.worlds.lagoon.species import SPECIES, Mode

SCATTER = 0.3
NETTLE_DISTANCES = (0.9, 2.0)


def for_testing(lagoon: Lagoon, kind: int, count: int, stream: Stream) -> Array:
    """From where the species' rays are, with headings spread round the compass."""
    places, _ = _at_rays(lagoon, kind, count, stream)
    headings = math.tau * (np.arange(count) + stream.uniform(1)) / count
    return _records(kind, places, headings, stream)


def for_practice(lagoon: Lagoon, kind: int, count: int, near_rays: int, stream: Stream) -> Array:
    """The first `near_rays` are near the species' rays, and the rest anywhere in its water.

    Every fourth is moved near a nettle, if the species can swim there, and faces it.
    """
    places, headings = _at_rays(lagoon, kind, count, stream)
    headings += 0.6 * stream.normal(count)
    _move_if_afloat(lagoon, kind, places, places + SCATTER * stream.normal((count, 2)))
    roaming = max(count - near_rays, 0)
    places[near_rays:] = lagoon.coast.places(kind, roaming, stream)
    headings[near_rays:] = stream.uniform(roaming, 0, math.tau)

    nettles, _ = lagoon.nettles()
    if len(nettles):
        tested = len(places[3::4])
        bearings = stream.uniform(tested, 0, math.tau)
        distances = stream.uniform((tested, 1), *NETTLE_DISTANCES)
        toward = np.stack([np.cos(bearings), np.sin(bearings)], axis=1)
        near = nettles[stream.below(tested, len(nettles))] - distances * toward
        moved = _move_if_afloat(lagoon, kind, places[3::4], near)
        headings[3::4][moved] = (bearings + 0.5 * stream.normal(tested))[moved]
    return _records(kind, places, headings, stream)


def _at_rays(lagoon: Lagoon, kind: int, count: int, stream: Stream) -> tuple[Array, Array]:
    """The places and headings of the species' rays in turn, or random ones if it has none."""
    slots = lagoon.population.slots
    present = lagoon.population.of(kind)
    present = present[slots["mode"][present] != Mode.ARRIVING]
    if not present.size:
        return lagoon.coast.places(kind, count, stream), stream.uniform(count, 0, math.tau)
    chosen = present[np.arange(count) % present.size]
    places = np.stack([slots["x"][chosen], slots["y"][chosen]], axis=1)
    return places, np.arctan2(slots["hy"][chosen], slots["hx"][chosen])


def _move_if_afloat(lagoon: Lagoon, kind: int, places: Array, wanted: Array) -> Array:
    """Move each place to the wanted one, where that is in the species' water. Says which moved."""
    cells = (wanted[:, ::-1] / maps.CELL).astype(np.int32).clip(0, np.array(maps.SHAPE) - 1)
    afloat: Array = lagoon.coast.edges[kind, cells[:, 0], cells[:, 1]] > maps.CELL
    places[afloat] = wanted[afloat]
    return afloat


def _records(kind: int, places: Array, headings: Array, stream: Stream) -> Array:
    starts = np.zeros(len(places), life.CREATURE)
    starts["species"] = kind
    starts["x"], starts["y"] = places.T
    starts["hx"], starts["hy"] = np.cos(headings), np.sin(headings)
    starts["speed"] = UNTRAINED_PACE * SPECIES[kind].top_speed
    starts["stream"] = stream.seeds(len(places))
    return starts

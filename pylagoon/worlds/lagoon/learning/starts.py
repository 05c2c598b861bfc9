"""Where imagined swims begin."""

import math

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import launch, life
from pylagoon.worlds.lagoon.rules.lagoon import Lagoon
from pylagoon.worlds.lagoon.rules.population import UNTRAINED_PACE
from pylagoon.worlds.lagoon.species import SPECIES, Mode


def for_testing(lagoon: Lagoon, kind: int, count: int, stream: Stream) -> Array:
    """From where the species' rays are, with headings spread round the compass."""
    starts = _at_rays(lagoon, kind, count, stream)
    headings = math.tau * (np.arange(count) + stream.uniform(1)) / count
    starts["hx"], starts["hy"] = np.cos(headings), np.sin(headings)
    starts["stream"] = stream.seeds(count)
    return starts


def for_practice(lagoon: Lagoon, kind: int, count: int, near_rays: int, stream: Stream) -> Array:
    """The first `near_rays` are near the species' rays. A quarter of all are near a nettle."""
    coast = lagoon.coast
    starts = _at_rays(lagoon, kind, count, stream)
    nettles, _ = lagoon.nettles()
    launch.scatter(starts, near_rays, coast.roomy[kind], nettles, coast.edges[kind], stream.state)
    return starts


def _at_rays(lagoon: Lagoon, kind: int, count: int, stream: Stream) -> Array:
    """At each of the species' rays in turn, or at random places if it has none."""
    slots = lagoon.population.slots
    modes = slots["mode"]
    # Plain integers, which NumPy takes several times faster than an enum's members.
    arrived = (modes == Mode.SWIMMING.value) | (modes == Mode.RESTING.value)
    (present,) = (arrived & (slots["species"] == kind)).nonzero()
    starts = np.zeros(count, life.CREATURE)
    starts["species"] = kind
    starts["speed"] = UNTRAINED_PACE * SPECIES[kind].top_speed
    if present.size:
        chosen = present[np.arange(count) % present.size]
        for name in ("x", "y", "hx", "hy"):
            starts[name] = slots[name][chosen]
    else:
        starts["x"], starts["y"] = lagoon.coast.places(kind, count, stream).T
        starts["hx"] = 1
    return starts

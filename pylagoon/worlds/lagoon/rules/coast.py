"""The shape of a lagoon: its depth, and where each species may swim. It follows from the seed."""

import math
from functools import lru_cache

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.worlds.lagoon.kernels import maps
from pylagoon.worlds.lagoon.rules import grid
from pylagoon.worlds.lagoon.rules.grid import HEIGHT, TO_FRAME, WIDTH, X, Y
from pylagoon.worlds.lagoon.species import FISH_SHALLOWEST, RAY_COUNT, SPECIES

# Every coast has these shares of its area above these depths. Land is below zero.
SHARES = (0.0, 0.168, 0.208, 0.337, 0.475, 0.8, 1.0)
DEPTHS = (-1.6, 0.0, 0.35, 1.4, 2.4, 5.0, 6.7)
PLANKTON_SHALLOWEST = 0.3
# How far each species keeps from the frame, so that the rays have their usual shares of the area.
FRAME_ROOM = (0.8, 0.65, 0.1, 0.3, 0.3)


class Coast:
    def __init__(self, depth: Array) -> None:
        self.depth = depth
        # The outermost cells stay empty: open sea flows in from there.
        self.wet = ((depth > PLANKTON_SHALLOWEST) & (TO_FRAME > maps.CELL)).astype(np.float32)
        # How far inside each species' water a place is; below zero, it is outside.
        self.edges = np.stack(
            [
                _edge(depth, species.shallowest, species.deepest, room)
                for species, room in zip(SPECIES, FRAME_ROOM, strict=True)
            ]
        )
        self.fish_edge = _edge(depth, FISH_SHALLOWEST, math.inf, 0.15)
        self.ray_waters = (self.edges[:RAY_COUNT] > 0).astype(np.float32)
        # The places well inside each species' water.
        self.roomy = [grid.centres(edge > 0.25) for edge in self.edges]

    def places(self, kind: int, count: int, stream: Stream) -> Array:
        """Random places well inside a species' water."""
        roomy = self.roomy[kind]
        return roomy[stream.below(count, len(roomy))]

    def gates(self, kind: int) -> Array:
        """The places of a species' water that lie along the frame, well away from the beach."""
        deep = self.depth > SPECIES[kind].shallowest + 0.6
        roomy = grid.centres(deep & (self.edges[kind] > 0.25))
        to_frame = np.minimum(roomy, (WIDTH, HEIGHT) - roomy).min(axis=1)
        gates: Array = roomy[to_frame < to_frame.min() + maps.CELL]
        return gates


@lru_cache(maxsize=4)
def coast_of(seed: int) -> Coast:
    stream = Stream(seed, "coast")
    while True:
        coast = Coast(_depth(stream))
        # With a little room to spare, since a ray cannot squeeze through one cell.
        if all(_is_connected(edge > 0.15) for edge in coast.edges):
            return coast


def waves(stream: Stream, length: float, count: int) -> Array:
    """A smooth random map of deviation about 1, whose waves are about `length` long."""
    total = np.zeros(maps.SHAPE)
    for bearing, phase, stretch in stream.uniform((count, 3)):
        number = math.tau / (length * (0.75 + 0.5 * stretch))
        along = X * math.cos(math.tau * bearing) + Y * math.sin(math.tau * bearing)
        total += np.sin(number * along + math.tau * phase)
    return total * math.sqrt(2 / count)


def _depth(stream: Stream) -> Array:
    """A bay with its beach at the top left, ranked so that every seed has the same shares."""
    stretch, bay = stream.uniform(2)
    across = (X + 1.2) / (1.25 + 0.6 * stretch)
    down = HEIGHT - Y + 1.2
    # A power below 1 hollows the shore into a bay.
    power = 0.7 + 0.4 * bay
    seaward = (across**power + down**power) ** (1 / power) / 2 ** (1 / power - 1)
    seaward += 0.42 * waves(stream, 8.0, 4) + 0.13 * waves(stream, 3.2, 6)
    # Far from the beach the bed levels off, and is deepest toward the middle.
    basin = grid.hump(0.64 * WIDTH, 0.36 * HEIGHT, 4.5)
    level = 11 * np.tanh(seaward / 11) + 2.2 * basin * np.clip(seaward / 5 - 1, 0, 1)
    ordered = np.sort(level, axis=None)
    knots = ordered[(np.array(SHARES) * (ordered.size - 1)).astype(np.int32)]
    depth: Array = np.interp(level, knots, DEPTHS).astype(np.float32)
    return depth


def _edge(depth: Array, shallowest: float, deepest: float, frame_room: float) -> Array:
    inside = np.minimum(depth - shallowest, deepest - depth)
    distance = grid.blank()
    maps.distances(_contour(inside), distance)
    signed = np.where(inside >= 0, distance, -distance)
    edge: Array = np.minimum(signed, TO_FRAME - frame_room).astype(np.float32)
    return edge


def _contour(cells: Array) -> Array:
    """The points between neighbouring cells where a map crosses zero."""
    points = []
    for first, second, step in (
        (cells[:, :-1], cells[:, 1:], (1, 0)),
        (cells[:-1], cells[1:], (0, 1)),
    ):
        at = np.nonzero((first >= 0) != (second >= 0))
        share = first[at] / (first[at] - second[at])
        points.append(np.stack([X[at], Y[at]], axis=1) + maps.CELL * np.outer(share, step))
    return np.concatenate(points)


def _is_connected(water: Array) -> bool:
    allowed = water.astype(np.float32)
    reached = grid.blank()
    reached.flat[np.argmax(water)] = 1
    for _ in range(4):
        maps.spread(reached, allowed, math.inf, reached)
    return bool(np.array_equal(reached, allowed))

"""Kernel: what a ray senses. `habits.py` names each sense, in this order.

A sense that compares sides is positive when there is more on the left.
"""

import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.pylagoon.core.maths import clamp, tanh
from cython.cimports.pylagoon.core.random import jitter
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import (
    MOST_SENSES,
    Body,
    Creature,
    Surroundings,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import cell_at, sample

SENSE_SLOTS: int = MOST_SENSES
# Where a ray smells, in reaches ahead and to each side: one reach away, at 0.6 rad.
FEELER = (0.8253, 0.5646)
# Where a keen ray looks for plankton: so far ahead, and so far to each side.
GLANCES = ((0.55, 0.3), (1.2, 0.7), (0.15, 0.9))

GLANCE_AHEAD = cython.declare(cython.double[3], [ahead for ahead, _ in GLANCES])
GLANCE_ASIDE = cython.declare(cython.double[3], [aside for _, aside in GLANCES])
FEELER_AHEAD = cython.declare(cython.double, FEELER[0])
FEELER_ASIDE = cython.declare(cython.double, FEELER[1])
NETTLE_RANGE = cython.declare(cython.double, 2.2)
RAIN_NOISE = cython.declare(cython.double, 0.25)


@cython.cfunc
@cython.exceptval(check=False)
def sense(
    ray: cython.pointer[Creature],
    body: cython.pointer[Body],
    around: cython.pointer[Surroundings],
    keen: cython.bint,
    out: cython.p_double,
) -> cython.int:
    """Write the classic senses or the keen ones, and return how many there are."""
    ahead, aside = FEELER_AHEAD * body.reach, FEELER_ASIDE * body.reach
    left, right = _both_sides(around.scent, ray, ahead, aside)
    scent = (left - right) / (left + right + 0.05) + _patter(ray, around)
    left, right = _both_sides(around.edge, ray, ahead, aside)
    edge_left, edge_right = clamp(1 - left, 0, 1), clamp(1 - right, 0, 1)
    cell = cell_at(ray.x, ray.y)
    cross_current = ray.hx * around.flow_y[cell] - ray.hy * around.flow_x[cell]
    taste = ray.grazing / body.graze_rate
    if not keen:
        out[0] = scent
        out[1] = taste
        out[2] = _nettles_aside(ray, around)
        out[3] = cross_current
        out[4] = edge_left - edge_right
        out[5] = 1.0
        return 6
    out[0] = tanh(4 * scent)
    ahead_food: float = 0.0
    glance: cython.int
    for glance in range(3):
        left, right = _both_sides(around.food, ray, GLANCE_AHEAD[glance], GLANCE_ASIDE[glance])
        out[1 + glance] = 3 * (left - right) / (left + right + 0.1)
        if glance == 1:
            ahead_food = 0.5 * (left + right)
    trail_side, trail_ahead = _trail(ray, around)
    threat_side, threat_ahead = _threat(ray, around)
    out[4] = trail_side + _patter(ray, around)
    out[5] = threat_side
    out[6] = 2 * (edge_left - edge_right)
    out[7] = 3 * cross_current
    out[8] = -ray.turn / body.top_turn
    out[9] = 4 * taste
    out[10] = 2 * (ahead_food - taste) / (ahead_food + taste + 0.1)
    out[11] = trail_ahead
    out[12] = threat_ahead
    out[13] = edge_left + edge_right
    out[14] = 1.0
    return 15


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _both_sides(
    cells: cython.p_float, ray: cython.pointer[Creature], ahead: float, aside: float
) -> tuple[cython.double, cython.double]:
    x, y = ray.x + ahead * ray.hx, ray.y + ahead * ray.hy
    dx, dy = -aside * ray.hy, aside * ray.hx
    return sample(cells, x + dx, y + dy), sample(cells, x - dx, y - dy)


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _patter(ray: cython.pointer[Creature], around: cython.pointer[Surroundings]) -> float:
    """Rain muddles the sense of smell."""
    noise: float = 0.0
    if around.rain > 0:
        noise = RAIN_NOISE * around.rain * jitter(cython.address(ray.stream))
    return noise


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _nettles_aside(ray: cython.pointer[Creature], around: cython.pointer[Surroundings]) -> float:
    total: float = 0.0
    for index in range(around.nettle_count):
        dx = around.nettles[2 * index] - ray.x
        dy = around.nettles[2 * index + 1] - ray.y
        square = dx * dx + dy * dy
        # Squared, this has fallen to about 1/e at a distance of 1.3.
        near = 1 - square / (NETTLE_RANGE * NETTLE_RANGE)
        if near > 0:
            total += near * near * (ray.hx * dy - ray.hy * dx) / (sqrt(square) + 1e-9)
    return total


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _trail(
    ray: cython.pointer[Creature], around: cython.pointer[Surroundings]
) -> tuple[cython.double, cython.double]:
    """Where the far scent grows: how far round to the left, and how nearly ahead."""
    front_left, front_right = _both_sides(around.trail, ray, 0.25, 0.25)
    back_left, back_right = _both_sides(around.trail, ray, -0.25, 0.25)
    left = front_left + back_left - front_right - back_right
    ahead = front_left + front_right - back_left - back_right
    strength = sqrt(left * left + ahead * ahead) + 1e-4
    # The sine of half the bearing, which is strongest when the scent lies right behind.
    turn = sqrt(max(0.5 * (strength - 1e-4 - ahead) / strength, 0.0))
    return (2 * turn if left >= 0 else -2 * turn), ahead / strength


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _threat(
    ray: cython.pointer[Creature], around: cython.pointer[Surroundings]
) -> tuple[cython.double, cython.double]:
    """Nettles that loom: to which side, and whether ahead or behind."""
    side: float = 0.0
    front: float = 0.0
    for index in range(around.nettle_count):
        dx = around.nettles[2 * index] - ray.x
        dy = around.nettles[2 * index + 1] - ray.y
        square = dx * dx + dy * dy
        if square < NETTLE_RANGE * NETTLE_RANGE:
            distance = sqrt(square) + 1e-9
            near = (NETTLE_RANGE - distance) / (NETTLE_RANGE - 1)
            left = (ray.hx * dy - ray.hy * dx) / distance
            ahead = (ray.hx * dx + ray.hy * dy) / distance
            looming = near * near * (1 + ahead)
            side += looming * clamp(8 * left, -1, 1) * 2
            front += near * near * ahead * 2
    return side, front

"""Kernel: what a ray senses. `habits.py` names each sense, in this order.

A sense that compares sides is positive when there is more on the left.
"""

import cython
from cython.cimports.libc.math import fabs, sqrt
from cython.cimports.pylagoon.core.maths import clamp, tanh
from cython.cimports.pylagoon.core.random import jitter
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import (
    MOST_SENSES,
    Body,
    Creature,
    Surroundings,
    Swim,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import cell_at, sample

SENSE_SLOTS: int = MOST_SENSES
# Where a ray smells, in reaches ahead and to each side: one reach away, at 0.6 rad.
FEELER = (0.8253, 0.5646)
# Where a keen ray looks for plankton (near, far, beside): so far ahead, and to each side.
GLANCES = ((0.55, 0.3), (1.2, 0.7), (0.15, 0.9))

GLANCE_AHEAD = cython.declare(cython.double[3], [ahead for ahead, _ in GLANCES])
GLANCE_ASIDE = cython.declare(cython.double[3], [aside for _, aside in GLANCES])
FEELER_AHEAD = cython.declare(cython.double, FEELER[0])
FEELER_ASIDE = cython.declare(cython.double, FEELER[1])
NETTLE_RANGE = cython.declare(cython.double, 2.2)
LOOMING_RANGE = cython.declare(cython.double, 2.8)
BERTH = cython.declare(
    cython.double, 1.1
)  # a nettle further than this to the side is not in the way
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
    # One draw for either habit, so that both get the same steering noise after it.
    patter = _patter(ray, around)
    scent, smelled = _smell(ray, body, around, patter)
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
    trail_side, trail_ahead, best = _trail(ray, around)
    trail_side += patter
    # Plankton is judged against the best that the ray can smell, so poor water never holds it.
    worth = 1 / (best + 0.01)
    better_elsewhere = clamp(2 * (1 - smelled * worth), 0, 1)
    seen = cython.declare(cython.double[3])
    glance: cython.int
    for glance in range(3):
        left, right = _both_sides(around.food, ray, GLANCE_AHEAD[glance], GLANCE_ASIDE[glance])
        out[1 + glance] = 6 * (left - right) * worth
        seen[glance] = 0.5 * (left + right)
    # The factors size each sense so that a weight near 1 is of use.
    nettle_in_way, nettle_close, nettle_ahead = _threat(ray, around)
    out[0] = tanh(4 * scent) * (1 - better_elsewhere)
    out[4] = trail_side
    out[5] = trail_side * better_elsewhere
    out[6] = 50 * nettle_in_way
    out[7] = 50 * nettle_close
    out[8] = 2 * (edge_left - edge_right)
    out[9] = 3 * cross_current
    out[10] = 2 * taste * worth
    out[11] = 4 * (seen[0] - taste) * worth
    out[12] = 4 * (seen[1] - taste) * worth
    out[13] = 2 * trail_ahead
    out[14] = 2 * trail_ahead * better_elsewhere
    out[15] = 12 * nettle_ahead
    out[16] = edge_left + edge_right
    out[17] = 2.0
    return 18


@cython.cfunc
@cython.exceptval(check=False)
def sense_abreast(swims: cython.pointer[Swim], lanes: cython.int, keen: cython.bint) -> cython.int:
    """For several swims in one call, because a call between kernels is slow in WebAssembly."""
    count: cython.int = 0
    lane: cython.int
    for lane in range(lanes):
        it = swims + lane
        ray, around = cython.address(it.ray), cython.address(it.around)
        if keen or _heeds_more(it.weights):
            count = sense(ray, it.body, around, keen, it.senses)
        else:
            # What has no weight need not be sensed.
            it.senses[0] = _smell(ray, it.body, around, _patter(ray, around))[0]
            it.senses[2] = _nettles_aside(ray, around)
            it.senses[1], it.senses[3], it.senses[4], it.senses[5] = 0.0, 0.0, 0.0, 1.0
            count = 6
    return count


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _heeds_more(weights: cython.p_double) -> cython.bint:
    """Whether a classic habit has a weight on taste, current or edge."""
    speed = weights + MOST_SENSES
    steers: cython.bint = weights[1] != 0 or weights[3] != 0 or weights[4] != 0
    return steers or speed[1] != 0 or speed[3] != 0 or speed[4] != 0


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _smell(
    ray: cython.pointer[Creature],
    body: cython.pointer[Body],
    around: cython.pointer[Surroundings],
    patter: float,
) -> tuple[cython.double, cython.double]:
    """The side on which the scent is stronger, and its strength."""
    ahead, aside = FEELER_AHEAD * body.reach, FEELER_ASIDE * body.reach
    left, right = _both_sides(around.scent, ray, ahead, aside)
    return (left - right) / (left + right + 0.05) + patter, 0.5 * (left + right)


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
) -> tuple[cython.double, cython.double, cython.double]:
    """The far scent: how far round to the left it grows, how nearly ahead, and its strength."""
    front_left, front_right = _both_sides(around.trail, ray, 0.25, 0.25)
    back_left, back_right = _both_sides(around.trail, ray, -0.25, 0.25)
    left = front_left + back_left - front_right - back_right
    ahead = front_left + front_right - back_left - back_right
    strength = sqrt(left * left + ahead * ahead) + 1e-4
    # The sine of half the bearing, which is strongest when the scent lies right behind.
    turn = sqrt(max(0.5 * (strength - 1e-4 - ahead) / strength, 0.0))
    best = max(front_left, front_right, back_left, back_right)
    return (2 * turn if left >= 0 else -2 * turn), ahead / strength, best


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _threat(
    ray: cython.pointer[Creature], around: cython.pointer[Surroundings]
) -> tuple[cython.double, cython.double, cython.double]:
    """The side of a nettle in the way, the side of a close one, and how nearly ahead that is."""
    in_way, close_side, close_ahead = 0.0, 0.0, 0.0
    for index in range(around.nettle_count):
        dx = around.nettles[2 * index] - ray.x
        dy = around.nettles[2 * index + 1] - ray.y
        square = dx * dx + dy * dy
        if square > LOOMING_RANGE * LOOMING_RANGE:
            continue
        distance = sqrt(square) + 1e-9
        left, ahead = ray.hx * dy - ray.hy * dx, ray.hx * dx + ray.hy * dy
        if ahead > 0:
            # One that blocks the way along the edge seems to lie on the side with no room.
            room_left, room_right = _both_sides(around.edge, ray, ahead, BERTH)
            seeming = left + 0.7 * ahead * (min(room_right, 0.3) - min(room_left, 0.3))
            on_course = clamp(1 - fabs(left) / BERTH, 0, 1) * min(3 * ahead, 1.0)
            in_way += clamp(10 * seeming, -1, 1) * on_course * (1 - distance / LOOMING_RANGE)
        close = max(1 - distance / (1.3 * BERTH), 0.0)
        close_side += close * clamp(10 * left, -1, 1) * (1 + ahead / distance)
        close_ahead += close * ahead / distance
    return in_way, close_side, close_ahead

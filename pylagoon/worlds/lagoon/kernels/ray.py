"""Kernel: the physics of one ray. Real rays and imagined ones take these same steps."""

import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.pylagoon.core.maths import clamp, tanh
from cython.cimports.pylagoon.core.random import jitter
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import (
    MOST_SENSES,
    Body,
    Creature,
    Surroundings,
    Swim,
    move_within,
    pace_of,
    rotate,
    uphill,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import COLS, cell_at, sample

WANDER = cython.declare(cython.double, 0.45)  # of the top turn
WANDER_MEMORY = cython.declare(cython.double, 1.2)
TURN_LAG = cython.declare(cython.double, 0.3)
SPEED_LAG = cython.declare(cython.double, 0.6)
REFLEX_LOOKS = cython.declare(cython.double, 0.6)
REFLEX_ROOM = cython.declare(cython.double, 0.3)
MOUTH = cython.declare(cython.double, 0.3)  # reaches ahead of the centre
THINNING = cython.declare(cython.double, 0.6)
STING_RANGE = cython.declare(cython.double, 0.55)
NEAR_EDGE = cython.declare(cython.double, 0.15)
FLINCH_SECONDS = cython.declare(cython.double, 1.0)


@cython.cfunc
@cython.exceptval(check=False)
def decide(
    weights: cython.p_double, senses: cython.p_double, count: cython.int
) -> tuple[cython.double, cython.double]:
    """A habit: from what the ray senses to shares of its top turn and top speed."""
    to_turn: float = 0.0
    to_speed: float = 0.0
    for index in range(count):
        to_turn += weights[index] * senses[index]
        to_speed += weights[MOST_SENSES + index] * senses[index]
    # The classic habit never sets its speed.
    throttle: float = tanh(0.5 * to_speed) if to_speed != 0 else 0.0
    return tanh(to_turn), pace_of(throttle)


@cython.cfunc
@cython.exceptval(check=False)
def swim(
    ray: cython.pointer[Creature],
    body: cython.pointer[Body],
    around: cython.pointer[Surroundings],
    turn: float,
    pace: float,
    dt: float,
) -> float:
    """Steer and move. Returns how far the ray now is from the edge of its water."""
    if ray.stung > 0:
        turn, pace = ray.flinch, 1.0
    fading = dt / WANDER_MEMORY
    kick = WANDER * sqrt(2 * fading) * jitter(cython.address(ray.stream))
    ray.wander += kick - fading * ray.wander
    turn = clamp(turn + ray.wander + _reflex(ray, around), -1.5, 1.5)
    ray.turn += (turn * body.top_turn - ray.turn) * (dt / TURN_LAG)
    ray.speed += (pace * body.top_speed - ray.speed) * (dt / SPEED_LAG)
    rotate(ray, ray.turn * dt)
    cell = cell_at(ray.x, ray.y)
    dx = (ray.hx * ray.speed + body.drift * around.flow_x[cell]) * dt
    dy = (ray.hy * ray.speed + body.drift * around.flow_y[cell]) * dt
    room: float = move_within(around.edge, cython.address(ray.x), cython.address(ray.y), dx, dy)
    return room


@cython.cfunc
@cython.exceptval(check=False)
@cython.inline
def _reflex(ray: cython.pointer[Creature], around: cython.pointer[Surroundings]) -> float:
    """A top turn toward open water when the edge is close ahead."""
    x = ray.x + REFLEX_LOOKS * ray.hx
    y = ray.y + REFLEX_LOOKS * ray.hy
    if sample(around.edge, x, y) >= REFLEX_ROOM:
        return 0.0
    open_x, open_y = uphill(around.edge, x, y)
    return 1.0 if ray.hx * open_y - ray.hy * open_x >= 0 else -1.0


@cython.cfunc
@cython.exceptval(check=False)
def _thin(
    food: cython.p_float, ray: cython.pointer[Creature], body: cython.pointer[Body], dt: float
) -> cython.void:
    """Take what the ray eats from the 3 x 3 cells at its mouth."""
    ahead = MOUTH * body.reach
    middle: cython.p_float = food + cell_at(ray.x + ahead * ray.hx, ray.y + ahead * ray.hy)
    left: cython.float = 1 - THINNING * body.graze_rate * dt
    row: cython.int
    col: cython.int
    for row in range(-1, 2):
        for col in range(-1, 2):
            middle[row * COLS + col] *= left


@cython.cfunc
@cython.exceptval(check=False)
def graze(
    ray: cython.pointer[Creature],
    body: cython.pointer[Body],
    around: cython.pointer[Surroundings],
    dt: float,
) -> float:
    """Eat, and return how much."""
    ahead = MOUTH * body.reach
    density = sample(around.food, ray.x + ahead * ray.hx, ray.y + ahead * ray.hy)
    ray.grazing = body.graze_rate * density
    _thin(around.food, ray, body, dt)
    eaten: float = ray.grazing * dt
    return eaten


@cython.cfunc
@cython.exceptval(check=False)
def feel_nettles(
    ray: cython.pointer[Creature], around: cython.pointer[Surroundings], dt: float
) -> cython.bint:
    """Whether the ray has just been stung. It cannot be again until its flinch is over."""
    ray.stung = max(ray.stung - dt, 0.0)
    if ray.stung > 0:
        return False
    for index in range(around.nettle_count):
        dx = around.nettles[2 * index] - ray.x
        dy = around.nettles[2 * index + 1] - ray.y
        if dx * dx + dy * dy < STING_RANGE * STING_RANGE:
            ray.stung = FLINCH_SECONDS
            ray.flinch = -1.0 if ray.hx * dy - ray.hy * dx > 0 else 1.0
            return True
    return False


@cython.cfunc
@cython.exceptval(check=False)
def tally(
    ray: cython.pointer[Creature],
    body: cython.pointer[Body],
    around: cython.pointer[Surroundings],
    dt: float,
    terms: cython.p_double,
) -> cython.void:
    """Add a real ray's last step to its `practice.TERMS`."""
    terms[0] += ray.grazing * dt
    terms[1] += (ray.stung > 0) * dt
    terms[2] += ray.speed * ray.speed / (body.top_speed * body.top_speed) * dt
    terms[3] += (sample(around.edge, ray.x, ray.y) < NEAR_EDGE) * dt


@cython.cfunc
@cython.exceptval(check=False)
def act_abreast(
    swims: cython.pointer[Swim],
    lanes: cython.int,
    senses: cython.int,
    forecast: cython.bint,
    dt: float,
) -> cython.void:
    """One step of some imagined swims.

    Each part of a step waits on the last, so taking it for all the swims in turn hides the wait.
    """
    lane: cython.int
    for lane in range(lanes):
        it = swims + lane
        it.turn, it.pace = decide(it.weights, it.senses, senses)
    for lane in range(lanes):
        it = swims + lane
        ray, around = cython.address(it.ray), cython.address(it.around)
        it.near_edge += swim(ray, it.body, around, it.turn, it.pace, dt) < NEAR_EDGE
    for lane in range(lanes):
        it = swims + lane
        ray, around = cython.address(it.ray), cython.address(it.around)
        it.eaten += graze(ray, it.body, around, dt)
        if forecast:
            _thin(it.uneaten, ray, it.body, dt)
        feel_nettles(ray, around, dt)
        it.stung += ray.stung > 0
        it.effort += ray.speed * ray.speed

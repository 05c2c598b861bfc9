"""Kernel: one tick in the life of every ray and jelly in the real lagoon."""

import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memset
from cython.cimports.pylagoon.core.maths import clamp
from cython.cimports.pylagoon.core.random import jitter, uniform
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import (
    SLOTS,
    Body,
    Creature,
    Surroundings,
    move_within,
    pace_of,
    rotate,
    turn_toward,
    uphill,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import (
    HEIGHT,
    WIDTH,
    Map,
    Maps,
    cell_at,
    sample,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.ray import (
    decide,
    feel_nettles,
    graze,
    swim,
    tally,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.senses import sense

from pylagoon.core.state import record_dtype
from pylagoon.worlds.lagoon.species import RAY_COUNT, Kind, Mode

SLOT_COUNT: int = SLOTS
_creature = cython.declare(Creature)
_body = cython.declare(Body)
CREATURE = record_dtype(_creature)
BODY = record_dtype(_body)

RAYS = cython.declare(cython.int, RAY_COUNT)
MANTA = cython.declare(cython.int, Kind.MANTA)
STINGRAY = cython.declare(cython.int, Kind.STINGRAY)
NETTLE = cython.declare(cython.int, Kind.NETTLE)
EMPTY = cython.declare(cython.int, Mode.EMPTY)
ARRIVING = cython.declare(cython.int, Mode.ARRIVING)
SWIMMING = cython.declare(cython.int, Mode.SWIMMING)
RESTING = cython.declare(cython.int, Mode.RESTING)
LEAVING = cython.declare(cython.int, Mode.LEAVING)

PASSAGE_SECONDS = cython.declare(cython.double, 8.0)  # the longest way in or out
PASSAGE_SPEED = cython.declare(cython.double, 0.6)
SLIP_SPEED = cython.declare(cython.double, 0.3)
TENTACLES_BEHIND = cython.declare(cython.double, 0.25)
NO_FOOD = cython.declare(cython.double, 0.04)  # scent in which a stingray will settle
FEAST = cython.declare(cython.double, 0.15)  # grazing that counts toward a somersault


def find_nettles(creatures: Creature[::1], out: cython.double[:, :, ::1]) -> cython.int:
    """Write the place and velocity of each nettle's tentacles, and return how many there are."""
    count: cython.int = 0
    for slot in range(creatures.shape[0]):
        jelly = cython.address(creatures[slot])
        if jelly.species == NETTLE and jelly.mode == SWIMMING:
            out[0, count, 0] = jelly.x - TENTACLES_BEHIND * jelly.hx
            out[0, count, 1] = jelly.y - TENTACLES_BEHIND * jelly.hy
            out[1, count, 0], out[1, count, 1] = jelly.vx, jelly.vy
            count += 1
    return count


def live(
    creatures: Creature[::1],
    weights: cython.double[:, :, ::1],
    keen: cython.bint,
    bodies: Body[::1],
    edges: Maps,
    food: Map,
    scent: Map,
    trails: Maps,
    flow: Maps,
    nettles: cython.double[:, ::1],
    nettle_count: cython.int,
    rain: float,
    dt: float,
    senses: cython.double[:, ::1],
    eaten: cython.double[::1],
    stings: cython.longlong[::1],
    reins: cython.double[:, ::1],
    terms: cython.double[:, ::1],
) -> None:
    """Step every creature, note each ray's `senses`, and add to its species' totals.

    The first slots may have a row of `reins`, a turn and a throttle that replace the ray's habit.
    Such a ray adds to its row of `terms`.
    """
    around = cython.declare(Surroundings)
    around.food, around.scent = cython.address(food[0, 0]), cython.address(scent[0, 0])
    around.flow_x, around.flow_y = cython.address(flow[0, 0, 0]), cython.address(flow[1, 0, 0])
    around.nettles, around.nettle_count = cython.address(nettles[0, 0]), nettle_count
    around.rain = rain
    here = cython.address(around)

    for slot in range(creatures.shape[0]):
        me = cython.address(creatures[slot])
        if me.mode == EMPTY:
            continue
        around.edge = cython.address(edges[me.species, 0, 0])
        body: Body = bodies[me.species]
        _count_down(me, cython.address(body), dt)
        if me.mode in (ARRIVING, LEAVING):
            _pass_through(me, cython.address(body), here, dt)
        elif me.species >= RAYS:
            _drift(me, cython.address(body), here, dt)
        else:
            around.trail = cython.address(trails[me.species, 0, 0])
            sensed = cython.address(senses[slot, 0])
            count = sense(me, cython.address(body), here, keen, sensed)
            turn, pace = decide(cython.address(weights[me.species, 0, 0]), sensed, count)
            is_steered: cython.bint = slot < reins.shape[0]
            if is_steered:
                turn, pace = reins[slot, 0], pace_of(reins[slot, 1])
            if me.mode == SWIMMING:
                turn += _keep_apart(me, creatures, bodies, around.edge, dt)
                _swim_or_dash(me, body, here, turn, pace, dt)
                eaten[me.species] += graze(me, cython.address(body), here, dt)
            stings[me.species] += feel_nettles(me, here, dt)
            if me.species == STINGRAY:
                _rest_or_rise(me, here)
            elif me.species == MANTA:
                _somersault(me, dt)
            if is_steered:
                tally(me, cython.address(body), here, dt, cython.address(terms[slot, 0]))


@cython.cfunc
@cython.exceptval(check=False)
def _count_down(me: cython.pointer[Creature], body: cython.pointer[Body], dt: float) -> cython.void:
    me.clock += dt
    me.fright = max(me.fright - dt, 0.0)
    me.led = max(me.led - dt, 0.0)
    if me.mode != LEAVING:
        me.presence = min(me.presence + dt, 1.0)
    if body.pulse_period > 0:
        hurry = 3.0 if me.fright > 0 or me.led > 0 else 1.0
        me.pulse += hurry * dt / body.pulse_period


@cython.cfunc
@cython.exceptval(check=False)
def _become(me: cython.pointer[Creature], mode: cython.int) -> cython.void:
    me.mode, me.clock = mode, 0.0


@cython.cfunc
@cython.exceptval(check=False)
def _pass_through(
    me: cython.pointer[Creature],
    body: cython.pointer[Body],
    around: cython.pointer[Surroundings],
    dt: float,
) -> cython.void:
    """Swim in from beyond the frame, or out to there. One that takes too long fades instead."""
    dx, dy = me.goal_x - me.x, me.goal_y - me.y
    me.turn += (1.5 * turn_toward(me, dx, dy) - me.turn) * 3 * dt
    me.speed += (PASSAGE_SPEED - me.speed) * 2 * dt
    rotate(me, me.turn * dt)
    cell = cell_at(me.x, me.y)
    step_x = (me.hx * me.speed + body.drift * around.flow_x[cell]) * dt
    step_y = (me.hy * me.speed + body.drift * around.flow_y[cell]) * dt
    # The straight way out may cross the beach, so it keeps to its water up to the exit.
    to_frame = min(me.x, WIDTH - me.x, me.y, HEIGHT - me.y)
    in_line = min(dx * dx, dy * dy) < 0.1 and -0.5 < turn_toward(me, dx, dy) < 0.5
    at_exit = to_frame < body.reach and in_line
    if me.mode == LEAVING and not at_exit and sample(around.edge, me.x, me.y) > 0:
        move_within(around.edge, cython.address(me.x), cython.address(me.y), step_x, step_y)
    else:
        me.x, me.y = me.x + step_x, me.y + step_y
    if me.mode == LEAVING:
        if me.clock > PASSAGE_SECONDS - 1 or dx * dx + dy * dy < 1:
            me.presence -= dt
        if me.presence <= 0:
            memset(me, 0, cython.sizeof(Creature))
    elif sample(around.edge, me.x, me.y) > 0.05:
        _become(me, SWIMMING)
    elif me.clock > PASSAGE_SECONDS - dt:
        me.x, me.y, me.presence = me.goal_x, me.goal_y, 0.0
        _become(me, SWIMMING)


@cython.cfunc
@cython.exceptval(check=False)
def _keep_apart(
    me: cython.pointer[Creature],
    creatures: Creature[::1],
    bodies: Body[::1],
    edge: cython.p_float,
    dt: float,
) -> float:
    """Slip away from rays that are too close, and return a turn away from those ahead."""
    turn, away_x, away_y = 0.0, 0.0, 0.0
    for slot in range(creatures.shape[0]):
        other = cython.address(creatures[slot])
        if other.mode != SWIMMING or other.species >= RAYS or other == me:
            continue
        dx, dy = other.x - me.x, other.y - me.y
        room = 0.9 * (bodies[me.species].reach + bodies[other.species].reach)
        if dx * dx + dy * dy < room * room:
            distance = sqrt(dx * dx + dy * dy) + 1e-9
            crowding = 1 - distance / room
            away_x -= crowding * dx / distance
            away_y -= crowding * dy / distance
            if me.hx * dx + me.hy * dy > 0:
                turn += -crowding if me.hx * dy - me.hy * dx > 0 else crowding
    slip = SLIP_SPEED * dt / max(sqrt(away_x * away_x + away_y * away_y), 1.0)
    move_within(edge, cython.address(me.x), cython.address(me.y), slip * away_x, slip * away_y)
    return turn


@cython.cfunc
@cython.exceptval(check=False)
def _swim_or_dash(
    me: cython.pointer[Creature],
    body: Body,
    around: cython.pointer[Surroundings],
    turn: float,
    pace: float,
    dt: float,
) -> cython.void:
    """A led or startled ray drops its habit, and finds strength that foraging never uses."""
    if me.led > 0:
        dx, dy = me.goal_x - me.x, me.goal_y - me.y
        turn, pace = turn_toward(me, dx, dy), clamp(sqrt(dx * dx + dy * dy) - 0.2, 0.05, 1)
        body.top_speed, body.top_turn = 1.8, 3.0
    elif me.fright > 0:
        turn, pace = 0.0, 1.0
        body.top_speed *= 1 + 2.5 * min(me.fright, 1.0)
    swim(me, cython.address(body), around, turn, pace, dt)


@cython.cfunc
@cython.exceptval(check=False)
def _rest_or_rise(
    me: cython.pointer[Creature], around: cython.pointer[Surroundings]
) -> cython.void:
    stream = cython.address(me.stream)
    disturbed = me.fright > 0 or me.led > 0 or me.stung > 0
    if me.mode == RESTING:
        me.speed, me.turn, me.grazing = 0.0, 0.0, 0.0
        if disturbed or me.clock > me.until:
            _become(me, SWIMMING)
            me.until = 15 + 20 * uniform(stream)
    elif me.clock > me.until and not disturbed and sample(around.scent, me.x, me.y) < NO_FOOD:
        _become(me, RESTING)
        me.until = 6 + 8 * uniform(stream)


@cython.cfunc
@cython.exceptval(check=False)
def _somersault(me: cython.pointer[Creature], dt: float) -> cython.void:
    me.feast = me.feast + dt if me.grazing > FEAST else 0.0
    me.since_somersault += dt
    if me.feast >= 3 and me.since_somersault >= 40:
        me.since_somersault = 0.0


@cython.cfunc
@cython.exceptval(check=False)
def _drift(
    me: cython.pointer[Creature],
    body: cython.pointer[Body],
    around: cython.pointer[Surroundings],
    dt: float,
) -> cython.void:
    """A jelly goes with the water. Its pulses move it a little, and turn it from the edge."""
    me.wander += 0.8 * sqrt(dt) * jitter(cython.address(me.stream)) - me.wander * dt / 3
    turn = me.wander * body.top_turn
    squeezing = me.pulse - cython.cast(cython.longlong, me.pulse) < 0.3
    thrust = body.top_speed if squeezing else 0.0
    if me.led > 0:
        dx, dy = me.goal_x - me.x, me.goal_y - me.y
        turn, thrust = 3 * turn_toward(me, dx, dy), clamp(sqrt(dx * dx + dy * dy) - 0.1, 0, 1.2)
    elif me.fright > 0:
        thrust = 6 * body.top_speed * min(me.fright, 1.0)
    elif sample(around.edge, me.x, me.y) < 1:
        open_x, open_y = uphill(around.edge, me.x, me.y)
        turn += 2 * body.top_turn * turn_toward(me, open_x, open_y)
    me.turn = turn
    me.speed += (thrust - me.speed) * 3 * dt
    rotate(me, turn * dt)
    cell = cell_at(me.x, me.y)
    from_x, from_y = me.x, me.y
    dx = (me.hx * me.speed + body.drift * around.flow_x[cell]) * dt
    dy = (me.hy * me.speed + body.drift * around.flow_y[cell]) * dt
    move_within(around.edge, cython.address(me.x), cython.address(me.y), dx, dy)
    # The velocity that an onlooker would give it: the mean over about two seconds.
    me.vx += (me.x - from_x - me.vx * dt) / 2
    me.vy += (me.y - from_y - me.vy * dt) / 2

"""Kernel: one tick of the schooling fish."""

import cython
from cython.cimports.libc.math import sqrt
from cython.cimports.pylagoon.core.maths import clamp
from cython.cimports.pylagoon.core.random import Seed, jitter
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import (
    SLOT_NUMBERS,
    Creature,
    Fish,
    move_within,
    uphill,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import (
    CELLS,
    COLS,
    Map,
    Maps,
    cell_at,
    sample,
)

from pylagoon.core.state import record_dtype
from pylagoon.worlds.lagoon.species import SCHOOL_SIZE, Kind, Mode

_fish = cython.declare(Fish)
FISH = record_dtype(_fish)

SCHOOL = cython.declare(cython.int, SCHOOL_SIZE)
MOON_JELLY = cython.declare(cython.int, Kind.MOON_JELLY)
EMPTY = cython.declare(cython.int, Mode.EMPTY)
RESTING = cython.declare(cython.int, Mode.RESTING)

ELBOW_ROOM = cython.declare(cython.double, 0.18)
SIGHT = cython.declare(cython.double, 0.6)
FEAR_OF_CREATURES = cython.declare(cython.double, 0.8)
FEAR_OF_POINTER = cython.declare(cython.double, 1.1)
SLOWEST = cython.declare(cython.double, 0.35)
FASTEST = cython.declare(cython.double, 1.15)
PANIC_SPEED = cython.declare(cython.double, 2.1)
DRIFT = cython.declare(cython.double, 0.5)
APPETITE = cython.declare(cython.double, 0.35)
# A fish jostles with this many a cell at most, so a crowd costs no more than its size.
MOST_JOSTLED = cython.declare(cython.int, 4)


def school(
    fish: Fish[::1],
    next_in_cell: cython.int[::1],
    creatures: Creature[::1],
    pointer: cython.double[::1],
    edge: Map,
    food: Map,
    scent: Map,
    flow: Maps,
    stream: Seed[::1],
    dt: float,
) -> None:
    """Steer, move and feed. `pointer` is x, y and the seconds for which it still frightens."""
    first_in_cell = cython.declare(cython.int[CELLS])
    threats = cython.declare(cython.double[SLOT_NUMBERS])
    threat_count = _list_threats(creatures, pointer, threats)
    index: cython.int
    for index in range(CELLS):
        first_in_cell[index] = -1
    for index in range(fish.shape[0]):
        cell = cell_at(fish[index].x, fish[index].y)
        next_in_cell[index], first_in_cell[cell] = first_in_cell[cell], index

    for index in range(fish.shape[0]):
        me = cython.address(fish[index])
        cell = cell_at(me.x, me.y)
        school_x, school_y = _follow_school(fish, index)
        apart_x, apart_y = _jostle(fish, index, first_in_cell + cell, next_in_cell)
        flee_x, flee_y = _flee(me, threats, threat_count, dt)
        lure_x, lure_y = _seek(me, cython.address(scent[0, 0]), cython.address(edge[0, 0]))
        whim_x, whim_y = jitter(cython.address(stream[0])), jitter(cython.address(stream[0]))
        me.vx += (school_x + apart_x + flee_x + lure_x + whim_x) * dt
        me.vy += (school_y + apart_y + flee_y + lure_y + whim_y) * dt
        _hold_speed(me, dt)
        flow_x: cython.p_float = cython.address(flow[0, 0, 0])
        dx = (me.vx + DRIFT * flow_x[cell]) * dt
        dy = (me.vy + DRIFT * flow_x[CELLS + cell]) * dt
        move_within(cython.address(edge[0, 0]), cython.address(me.x), cython.address(me.y), dx, dy)
        food[cell // COLS, cell % COLS] *= 1 - APPETITE * dt


@cython.cfunc
@cython.exceptval(check=False)
def _list_threats(
    creatures: Creature[::1], pointer: cython.double[::1], out: cython.p_double
) -> cython.int:
    """Write x, y and range for each thing that fish flee, and return how many there are."""
    count: cython.int = 0
    if pointer[2] > 0:
        out[0], out[1], out[2] = pointer[0], pointer[1], FEAR_OF_POINTER
        count += 1
    for slot in range(creatures.shape[0]):
        other = cython.address(creatures[slot])
        if other.mode not in (EMPTY, RESTING) and other.species != MOON_JELLY:
            out[3 * count], out[3 * count + 1] = other.x, other.y
            out[3 * count + 2] = FEAR_OF_CREATURES
            count += 1
    return count


@cython.cfunc
@cython.exceptval(check=False)
def _follow_school(fish: Fish[::1], index: cython.int) -> tuple[cython.double, cython.double]:
    """Align and cohere with the schoolmates in sight. A straggler heads back to the others."""
    me = cython.address(fish[index])
    first: cython.int = index - index % SCHOOL
    last: cython.int = min(first + SCHOOL, fish.shape[0])
    pull_x, pull_y, seen, all_x, all_y = 0.0, 0.0, 0.0, 0.0, 0.0
    for mate in range(first, last):
        dx, dy = fish[mate].x - me.x, fish[mate].y - me.y
        near: float = dx * dx + dy * dy < SIGHT * SIGHT
        pull_x += near * (2.0 * dx + 2.5 * (fish[mate].vx - me.vx))
        pull_y += near * (2.0 * dy + 2.5 * (fish[mate].vy - me.vy))
        seen += near
        all_x += dx
        all_y += dy
    homing = 0.6 / (sqrt(all_x * all_x + all_y * all_y) + last - first)
    return pull_x / seen + homing * all_x, pull_y / seen + homing * all_y


@cython.cfunc
@cython.exceptval(check=False)
def _jostle(
    fish: Fish[::1], index: cython.int, own_cell: cython.p_int, next_in_cell: cython.int[::1]
) -> tuple[cython.double, cython.double]:
    """Push away from any fish that is too close."""
    push_x, push_y = 0.0, 0.0
    row: cython.int
    col: cython.int
    for row in range(-1, 2):
        for col in range(-1, 2):
            other: cython.int = own_cell[row * COLS + col]
            met: cython.int = 0
            while other >= 0 and met < MOST_JOSTLED:
                dx, dy = fish[index].x - fish[other].x, fish[index].y - fish[other].y
                distance = sqrt(dx * dx + dy * dy) + 1e-9
                push = 7 * max(1 - distance / ELBOW_ROOM, 0.0) / distance
                push_x += push * dx
                push_y += push * dy
                other = next_in_cell[other]
                met += 1
    return push_x, push_y


@cython.cfunc
@cython.exceptval(check=False)
def _flee(
    me: cython.pointer[Fish], threats: cython.p_double, count: cython.int, dt: float
) -> tuple[cython.double, cython.double]:
    push_x, push_y = 0.0, 0.0
    me.panic = max(me.panic - 1.2 * dt, 0.0)
    for index in range(count):
        dx, dy = me.x - threats[3 * index], me.y - threats[3 * index + 1]
        limit = threats[3 * index + 2]
        if dx * dx + dy * dy < limit * limit:
            distance = sqrt(dx * dx + dy * dy) + 1e-9
            fear = 1 - distance / limit
            me.panic = max(me.panic, clamp(2.5 * fear - 0.5, 0, 1))
            push_x += 14 * fear * dx / distance
            push_y += 14 * fear * dy / distance
    return push_x, push_y


@cython.cfunc
@cython.exceptval(check=False)
def _seek(
    me: cython.pointer[Fish], scent: cython.p_float, edge: cython.p_float
) -> tuple[cython.double, cython.double]:
    """Follow the scent, and shy from the edge of the water."""
    lure_x, lure_y = uphill(scent, me.x, me.y)
    lure = 0.7 * clamp(8 * sample(scent, me.x, me.y), 0, 1)
    shy = 5 * (1 - sample(edge, me.x, me.y) / 0.8)
    if shy <= 0:
        return lure * lure_x, lure * lure_y
    open_x, open_y = uphill(edge, me.x, me.y)
    return lure * lure_x + shy * open_x, lure * lure_y + shy * open_y


@cython.cfunc
@cython.exceptval(check=False)
def _hold_speed(me: cython.pointer[Fish], dt: float) -> cython.void:
    speed = sqrt(me.vx * me.vx + me.vy * me.vy) + 1e-9
    cruising = speed + (0.65 - speed) * dt
    scale = clamp(cruising, SLOWEST, FASTEST + me.panic * (PANIC_SPEED - FASTEST)) / speed
    me.vx *= scale
    me.vy *= scale

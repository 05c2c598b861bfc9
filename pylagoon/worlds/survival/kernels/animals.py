"""Kernel: prey wanders and flees, and wolves hunt."""

import cython
from cython.cimports.pylagoon.core.random import below, uniform
from cython.cimports.pylagoon.worlds.survival.kernels.land import growth
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    BITTEN,
    CELLS,
    DEER,
    FAR,
    LIVING,
    MOST_PREY,
    NOBODY,
    RABBIT,
    SIDE,
    SLEEP,
    THREAT_NUMBERS,
    WANDERINGS,
    WOLF_SLOTS,
    Animal,
    World,
    gap,
    is_home,
    is_open,
    nearest_prey,
    note,
    prey_about,
    roll,
    sighting,
    size,
    step_x,
    step_y,
    unknown,
)


@cython.cfunc
@cython.exceptval(check=False)
def release(
    world: cython.pointer[World], animal: cython.pointer[Animal], kind: cython.int
) -> cython.void:
    """Put an animal on any open cell."""
    for _ in range(CELLS):
        animal.x = below(cython.address(world.header.stream), SIDE)
        animal.y = below(cython.address(world.header.stream), SIDE)
        if is_open(world, animal.x, animal.y):
            animal.kind = kind
            return


@cython.cfunc
@cython.exceptval(check=False)
def release_prey(world: cython.pointer[World], slot: cython.int) -> cython.void:
    release(world, world.prey + slot, RABBIT if slot < world.rules.rabbits else DEER)


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _step(
    world: cython.pointer[World], animal: cython.pointer[Animal], dx: cython.int, dy: cython.int
) -> cython.bint:
    # A branch here would be guessed wrong too often.
    moves: cython.int = is_open(world, animal.x + dx, animal.y + dy)
    animal.x += dx * moves
    animal.y += dy * moves
    return moves


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _wander(world: cython.pointer[World], animal: cython.pointer[Animal]) -> cython.void:
    direction = below(cython.address(world.header.stream), WANDERINGS)
    _step(world, animal, step_x(direction), step_y(direction))


@cython.cfunc
@cython.exceptval(check=False)
def _head(
    world: cython.pointer[World], animal: cython.pointer[Animal], dx: cython.int, dy: cython.int
) -> cython.void:
    """Step along the longer part of (dx, dy), else along the shorter, else anywhere."""
    across: cython.int = (dx > 0) - (dx < 0)
    down: cython.int = (dy > 0) - (dy < 0)
    if size(dx) > size(dy) and _step(world, animal, across, 0):
        return
    if down and _step(world, animal, 0, down):
        return
    if not (across and _step(world, animal, across, 0)):
        _wander(world, animal)


@cython.cfunc
@cython.exceptval(check=False)
def move_wolves(world: cython.pointer[World]) -> cython.void:
    slot: cython.int
    for slot in range(WOLF_SLOTS):
        wolf = world.wolves + slot
        if wolf.kind and not _chase_agent(world, wolf) and not _chase_prey(world, wolf):
            _wander(world, wolf)


@cython.cfunc
@cython.exceptval(check=False)
def _chase_agent(world: cython.pointer[World], wolf: cython.pointer[Animal]) -> cython.bint:
    way, quarry = unknown(), world.agents
    for who in range(world.agent_count):
        agent = world.agents + who
        seen = sighting(agent.x - wolf.x, agent.y - wolf.y)
        if agent.fate == LIVING and not is_home(agent) and seen.distance < way.distance:
            way, quarry = seen, agent
    if way.distance > min(world.header.wolf_range, FAR - 1):
        return False
    quarry.chased = True
    if way.distance > 1:
        _head(world, wolf, way.dx, way.dy)
        return True
    quarry.health -= world.header.bite
    if quarry.action == SLEEP:
        quarry.health -= world.header.sleeper_bite
    note(quarry, BITTEN)
    return True


@cython.cfunc
@cython.exceptval(check=False)
def _chase_prey(world: cython.pointer[World], wolf: cython.pointer[Animal]) -> cython.bint:
    slot = nearest_prey(world, wolf.x, wolf.y, world.header.wolf_range)
    if slot < 0:
        return False
    quarry = world.prey + slot
    way = sighting(quarry.x - wolf.x, quarry.y - wolf.y)
    if way.distance > 1:
        _head(world, wolf, way.dx, way.dy)
    else:
        quarry.kind = NOBODY
    return True


@cython.cfunc
@cython.exceptval(check=False)
def move_prey(world: cython.pointer[World]) -> cython.void:
    # Short, local arrays let the compiler work on eight animals at once.
    xs = cython.declare(cython.short[MOST_PREY])
    ys = cython.declare(cython.short[MOST_PREY])
    nearest = cython.declare(cython.short[MOST_PREY])
    dice = cython.declare(cython.ushort[MOST_PREY])
    threats = cython.declare(cython.int[THREAT_NUMBERS])
    herd, count = world.prey, prey_about(world)
    slot: cython.Py_ssize_t
    for slot in range(count):
        xs[slot], ys[slot], nearest[slot] = herd[slot].x, herd[slot].y, 255 << 6
    for threat in range(_list_threats(world, threats)):
        x: cython.short = threats[2 * threat]
        y: cython.short = threats[2 * threat + 1]
        for slot in range(count):
            # The threat's number rides below its distance.
            packed: cython.short = (gap(xs[slot], x) + gap(ys[slot], y)) << 6 | threat
            nearest[slot] = min(nearest[slot], packed)

    # Where each would wander to. The dead wander too, unseen, which spares a branch.
    roll(world, dice, count)
    for slot in range(count):
        direction: cython.short = dice[slot] * WANDERINGS >> 16
        xs[slot] += step_x(direction)
        ys[slot] += step_y(direction)
    calm: cython.int = (world.rules.flight_range + 1) << 6
    for slot in range(count):
        prey = herd + slot
        if (nearest[slot] < calm) & (prey.kind != NOBODY):
            place = threats + 2 * (nearest[slot] & 63)
            _head(world, prey, prey.x - place[0], prey.y - place[1])
        else:
            _step(world, prey, xs[slot] - prey.x, ys[slot] - prey.y)
    _bring_back_prey(world)


@cython.cfunc
@cython.exceptval(check=False)
def _bring_back_prey(world: cython.pointer[World]) -> cython.void:
    """At the rate of regrowth, and in the same way: by drawing which slots have their turn."""
    expected = prey_about(world) * growth(world)
    while uniform(cython.address(world.header.stream)) < expected:
        expected -= 1
        slot = below(cython.address(world.header.stream), world.prey_count)
        if not world.prey[slot].kind:
            release_prey(world, slot)


@cython.cfunc
@cython.exceptval(check=False)
def _list_threats(world: cython.pointer[World], places: cython.p_int) -> cython.int:
    """Fill in the x and y of every living agent and wolf, and count them."""
    count: cython.int = 0
    slot: cython.int
    for slot in range(world.agent_count):
        places[2 * count], places[2 * count + 1] = world.agents[slot].x, world.agents[slot].y
        count += world.agents[slot].fate == LIVING
    for slot in range(WOLF_SLOTS):
        places[2 * count], places[2 * count + 1] = world.wolves[slot].x, world.wolves[slot].y
        count += world.wolves[slot].kind != NOBODY
    return count

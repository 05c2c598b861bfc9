"""Kernel: prey wanders and flees, and wolves hunt."""

import cython
from cython.cimports.pylagoon.core.random import below, uniform
from cython.cimports.pylagoon.worlds.survival.kernels.land import growth
from cython.cimports.pylagoon.worlds.survival.kernels.records import Animal, BITTEN, CELLS, DEER, FAR, LIVING, NOBODY, RABBIT, SIDE, SLEEP, WOLF_SLOTS, World, is_home, is_open, nearer, note, prey_about, sighting, size, step_x, step_y, unknown


@cython.cfunc
@cython.exceptval(check=False)
def release(world: cython.pointer[World], animal: cython.pointer[Animal], kind: cython.int) -> cython.void:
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
def _step(world: cython.pointer[World], animal: cython.pointer[Animal], dx: cython.int, dy: cython.int) -> cython.bint:
    if not is_open(world, animal.x + dx, animal.y + dy):
        return False
    animal.x += dx
    animal.y += dy
    return True


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _wander(world: cython.pointer[World], animal: cython.pointer[Animal]) -> cython.void:
    # The fifth direction is to stay.
    direction = below(cython.address(world.header.stream), 5)
    _step(world, animal, step_x(direction), step_y(direction))


@cython.cfunc
@cython.exceptval(check=False)
def _head(world: cython.pointer[World], animal: cython.pointer[Animal], dx: cython.int, dy: cython.int) -> cython.void:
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
    way, quarry = unknown(), world.prey
    for slot in range(prey_about(world)):
        prey = world.prey + slot
        seen = sighting(prey.x - wolf.x, prey.y - wolf.y)
        if prey.kind and seen.distance < way.distance:
            way, quarry = seen, prey
    if way.distance > min(world.header.wolf_range, FAR - 1):
        return False
    if way.distance > 1:
        _head(world, wolf, way.dx, way.dy)
    else:
        quarry.kind = NOBODY
    return True


@cython.cfunc
@cython.exceptval(check=False)
def move_prey(world: cython.pointer[World]) -> cython.void:
    # Marking the rows and columns near a threat spares most prey a look at each one.
    near_x: cython.ulonglong = 0
    near_y: cython.ulonglong = 0
    slot: cython.int
    for slot in range(world.agent_count):
        near_x |= _band(world.agents[slot].x, world.rules.flight_range)
        near_y |= _band(world.agents[slot].y, world.rules.flight_range)
    for slot in range(WOLF_SLOTS):
        if world.wolves[slot].kind:
            near_x |= _band(world.wolves[slot].x, world.rules.flight_range)
            near_y |= _band(world.wolves[slot].y, world.rules.flight_range)

    rebirth = growth(world)
    for slot in range(prey_about(world)):
        prey = world.prey + slot
        if not prey.kind:
            if uniform(cython.address(world.header.stream)) < rebirth:
                release_prey(world, slot)
        elif not ((near_x >> prey.x) & (near_y >> prey.y) & 1 and _flee(world, prey)):
            _wander(world, prey)


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _band(middle: cython.int, reach: cython.int) -> cython.ulonglong:
    """A bit for each row or column within `reach` of `middle`."""
    ones: cython.ulonglong = 1
    ones = (ones << (2 * reach + 1)) - 1
    return ones << (middle - reach) if middle > reach else ones >> (reach - middle)


@cython.cfunc
@cython.exceptval(check=False)
def _flee(world: cython.pointer[World], prey: cython.pointer[Animal]) -> cython.bint:
    threat = unknown()
    slot: cython.int
    for slot in range(world.agent_count):
        agent = world.agents + slot
        if agent.fate == LIVING:
            threat = nearer(threat, sighting(agent.x - prey.x, agent.y - prey.y))
    for slot in range(WOLF_SLOTS):
        wolf = world.wolves + slot
        if wolf.kind:
            threat = nearer(threat, sighting(wolf.x - prey.x, wolf.y - prey.y))
    if threat.distance > world.rules.flight_range:
        return False
    _head(world, prey, -threat.dx, -threat.dy)
    return True

"""Kernel: the places that an agent remembers. Each tick it notes the nearest of each kind."""

import cython
from cython.cimports.libc.string import memchr
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    BERRIES,
    DANGER,
    FAR,
    FOOD,
    MEMORIES,
    PLACES,
    SIDE,
    SIGHT,
    TERRAIN,
    VIEW,
    WATER,
    WATERING,
    WOLF_SLOTS,
    Agent,
    Memory,
    Sighting,
    Whole,
    World,
    at,
    berries_at,
    in_view,
    is_barren,
    nearer,
    on_map,
    sighting,
    size,
    unknown,
)


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _places(
    world: cython.pointer[World], who: cython.int, kind: cython.int
) -> cython.pointer[Memory]:
    return world.memories + (who * MEMORIES + kind) * PLACES


@cython.cfunc
@cython.exceptval(check=False)
def remember(world: cython.pointer[World], who: cython.int) -> cython.void:
    agent = world.agents + who
    slot: cython.int
    food = _places(world, who, FOOD)
    for slot in range(PLACES):
        place = food + slot
        if place.until <= world.header.tick or berries_at(world, place.x, place.y):
            continue
        # It can tell that a bush is bare only by seeing it.
        if in_view(sighting(place.x - agent.x, place.y - agent.y)):
            place.until = 0
    if not is_barren(world):
        _keep(world, who, FOOD, _look_for(world, agent, FOOD))
    _keep(world, who, WATERING, _look_for(world, agent, WATERING))
    for slot in range(WOLF_SLOTS):
        wolf = world.wolves + slot
        seen = sighting(wolf.x - agent.x, wolf.y - agent.y)
        if wolf.kind and in_view(seen):
            _keep(world, who, DANGER, seen)


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _look_for(
    world: cython.pointer[World], agent: cython.pointer[Agent], kind: cython.int
) -> Sighting:
    """The nearest food or water in view. It reads rows outward until none could be nearer."""
    nearest = unknown()
    west: cython.int = max(agent.x - SIGHT, 0)
    width: cython.int = min(agent.x + SIGHT + 1, SIDE) - west
    turn: cython.int
    column: cython.int
    for turn in range(VIEW):
        dy: cython.int = (turn + 1) // 2 if turn % 2 else -(turn // 2)
        if size(dy) >= nearest.distance:
            break
        if not on_map(west, agent.y + dy):
            continue
        row = at(world, BERRIES if kind == FOOD else TERRAIN, west, agent.y + dy)
        if kind == WATERING and not memchr(row, WATER, width):
            continue
        closest: cython.int = 2 * FAR
        for column in range(width):
            found: cython.bint = row[column] > 0 if kind == FOOD else row[column] == WATER
            # Twice the distance, plus one for the east: a plain minimum needs no branch.
            dx: cython.int = west + column - agent.x
            closest = min(closest, 2 * size(dx) + (dx > 0) + 2 * FAR * (not found))
        if closest < 2 * FAR:
            nearest = nearer(
                nearest, sighting(closest // 2 if closest % 2 else -(closest // 2), dy)
            )
    return nearest


@cython.cfunc
@cython.exceptval(check=False)
def _keep(
    world: cython.pointer[World], who: cython.int, kind: cython.int, seen: Sighting
) -> cython.void:
    """Freshen the memory of a place, or put it where the faintest was."""
    if seen.distance == FAR:
        return
    x, y = world.agents[who].x + seen.dx, world.agents[who].y + seen.dy
    places = _places(world, who, kind)
    chosen = places
    slot: cython.int
    for slot in range(PLACES):
        place = places + slot
        if place.x == x and place.y == y:
            chosen = place
            break
        if place.until < chosen.until:
            chosen = place
    lifetime = cython.cast(Whole, 1 / max(world.rules.memory_fade, 1e-9))
    chosen.x, chosen.y, chosen.until = x, y, world.header.tick + lifetime


@cython.cfunc
@cython.exceptval(check=False)
def recall(world: cython.pointer[World], who: cython.int, kind: cython.int) -> Sighting:
    """The nearest remembered place of a kind."""
    agent = world.agents + who
    places = _places(world, who, kind)
    nearest = unknown()
    slot: cython.int
    for slot in range(PLACES):
        if places[slot].until > world.header.tick:
            nearest = nearer(nearest, sighting(places[slot].x - agent.x, places[slot].y - agent.y))
    return nearest


@cython.cfunc
@cython.exceptval(check=False)
def count_memories(world: cython.pointer[World], who: cython.int, kind: cython.int) -> cython.int:
    places = _places(world, who, kind)
    count: cython.int = 0
    slot: cython.int
    for slot in range(PLACES):
        count += places[slot].until > world.header.tick
    return count

"""Kernel: the places that an agent remembers. Each tick it notes the nearest of each kind."""

import cython
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    DANGER,
    FAR,
    FOOD,
    MEMORIES,
    PLACES,
    SIGHT,
    VIEW,
    WATERING,
    WOLF_SLOTS,
    Agent,
    Memory,
    Row,
    Sighting,
    Whole,
    World,
    berries_at,
    in_view,
    is_barren,
    is_water,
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
    columns: Row = (1 << VIEW) - 1
    columns = columns << (agent.x - SIGHT) if agent.x > SIGHT else columns >> (SIGHT - agent.x)
    turn: cython.int
    dx: cython.int
    for turn in range(VIEW):
        dy: cython.int = (turn + 1) // 2 if turn % 2 else -(turn // 2)
        x, y = agent.x, agent.y + dy
        if size(dy) >= nearest.distance:
            break
        if not on_map(x, y) or (kind == WATERING and not world.water_rows[y] & columns):
            continue
        for dx in range(min(SIGHT + 1, nearest.distance - size(dy))):
            if _holds(world, kind, x - dx, y):
                nearest = sighting(-dx, dy)
                break
            if _holds(world, kind, x + dx, y):
                nearest = sighting(dx, dy)
                break
    return nearest


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _holds(world: cython.pointer[World], kind: cython.int, x: Whole, y: Whole) -> cython.bint:
    if kind == WATERING:
        return is_water(world, x, y)
    return on_map(x, y) and berries_at(world, x, y) > 0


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

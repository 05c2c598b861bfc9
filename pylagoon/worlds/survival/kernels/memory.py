"""Kernel: the places that an agent remembers. Each tick it notes the nearest of each kind."""

import cython
from cython.cimports.pylagoon.worlds.survival.kernels.records import Agent, BERRIES, DANGER, FAR, FOOD, MEMORIES, Memory, PLACES, SIGHT, Sighting, TERRAIN, VIEW, WATER, WATERING, WOLF_SLOTS, Whole, World, at, berries_at, in_view, is_barren, nearer, on_map, sighting, unknown

# The cells of the view, nearest first.
LOOKS = cython.declare(Sighting[VIEW * VIEW])


def _order_looks() -> None:
    offsets = range(-SIGHT, SIGHT + 1)
    looks = sorted([(abs(dx) + abs(dy), dx, dy) for dx in offsets for dy in offsets])
    for index, (_, dx, dy) in enumerate(looks):
        LOOKS[index] = sighting(dx, dy)


_order_looks()


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _places(world: cython.pointer[World], who: cython.int, kind: cython.int) -> cython.pointer[Memory]:
    return world.memories + (who * MEMORIES + kind) * PLACES


@cython.cfunc
@cython.exceptval(check=False)
def remember(world: cython.pointer[World], who: cython.int) -> cython.void:
    agent = world.agents + who
    slot: cython.int
    food = _places(world, who, FOOD)
    for slot in range(PLACES):
        place = food + slot
        is_bare = place.until > world.header.tick and not berries_at(world, place.x, place.y)
        if is_bare and in_view(sighting(place.x - agent.x, place.y - agent.y)):
            place.until = 0
    if not is_barren(world):
        _keep(world, who, FOOD, _look_for(world, agent, BERRIES))
    _keep(world, who, WATERING, _look_for(world, agent, TERRAIN))
    for slot in range(WOLF_SLOTS):
        wolf = world.wolves + slot
        seen = sighting(wolf.x - agent.x, wolf.y - agent.y)
        if wolf.kind and in_view(seen):
            _keep(world, who, DANGER, seen)


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _look_for(world: cython.pointer[World], agent: cython.pointer[Agent], plane: cython.int) -> Sighting:
    """The nearest berries or, in the terrain's plane, the nearest water."""
    index: cython.int
    for index in range(VIEW * VIEW):
        x, y = agent.x + LOOKS[index].dx, agent.y + LOOKS[index].dy
        if on_map(x, y):
            found = at(world, plane, x, y)[0]
            if found == WATER if plane == TERRAIN else found > 0:
                return LOOKS[index]
    return unknown()


@cython.cfunc
@cython.exceptval(check=False)
def _keep(world: cython.pointer[World], who: cython.int, kind: cython.int, seen: Sighting) -> cython.void:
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

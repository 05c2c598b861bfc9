"""Kernel: the places that an agent remembers. Each tick it notes the nearest of each kind."""

import cython
from cython.cimports.pylagoon.worlds.survival.kernels.records import (
    DANGER,
    FAR,
    FOOD,
    FRUITING,
    MEMORIES,
    SIDE,
    WATERING,
    WET,
    WOLF_SLOTS,
    Agent,
    Memory,
    Row,
    Sighting,
    Whole,
    World,
    gap,
    has_berries,
    in_view,
    is_barren,
    is_marked,
    sighting,
    unknown,
)


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _places(
    world: cython.pointer[World], who: cython.int, kind: cython.int
) -> cython.pointer[Memory]:
    return world.memories + (who * MEMORIES + kind) * world.place_count


@cython.cfunc
@cython.exceptval(check=False)
def remember(world: cython.pointer[World], who: cython.int) -> cython.void:
    agent = world.agents + who
    slot: cython.int
    food = _places(world, who, FOOD)
    for slot in range(world.place_count):
        place = food + slot
        is_known: cython.int = place.until > world.header.tick
        is_bare: cython.int = is_known & (not has_berries(world, place.x, place.y))
        # It can tell that a bush is bare only by seeing it.
        if is_bare and in_view(world, sighting(place.x - agent.x, place.y - agent.y)):
            place.until = 0
    if not is_barren(world):
        _keep(world, who, FOOD, _look_for(world, agent, FRUITING))
    _keep(world, who, WATERING, _look_for(world, agent, WET))
    for slot in range(WOLF_SLOTS):
        wolf = world.wolves + slot
        seen = sighting(wolf.x - agent.x, wolf.y - agent.y)
        if wolf.kind and in_view(world, seen):
            _keep(world, who, DANGER, seen)


@cython.cfunc
@cython.exceptval(check=False)
def _look_for(
    world: cython.pointer[World], agent: cython.pointer[Agent], mark: cython.int
) -> Sighting:
    """The nearest marked cell in view."""
    sight: cython.int = world.rules.sight
    distance = _distance_to(world, agent, mark)
    down: cython.int
    corner: cython.int
    for down in range(max(distance - sight, 0), min(distance, sight) + 1):
        for corner in range(4):
            dx: cython.int = distance - down if corner & 1 else down - distance
            dy: cython.int = -down if corner & 2 else down
            if is_marked(world, mark, agent.x + dx, agent.y + dy):
                return sighting(dx, dy)
    return unknown()


@cython.cfunc
@cython.exceptval(check=False)
def _distance_to(
    world: cython.pointer[World], agent: cython.pointer[Agent], mark: cython.int
) -> cython.int:
    """How far the nearest marked cell in view is. It measures a whole row at once."""
    sight: cython.int = world.rules.sight
    # Bit n of `east` is a mark n steps away on that side. `west` counts from the other end.
    east: Row = 0
    west: Row = 0
    everything: Row = ~east
    east_view: Row = everything >> (SIDE - 1 - sight)
    west_view: Row = everything << (SIDE - 1 - sight)
    distance: cython.int
    for distance in range(2 * sight + 1):
        if distance <= sight:
            row = _row(world, mark, agent.y - distance) | _row(world, mark, agent.y + distance)
            east |= ((row >> agent.x) & east_view) << distance
            west |= ((row << (SIDE - 1 - agent.x)) & west_view) >> distance
        if ((east >> distance) | (west >> (SIDE - 1 - distance))) & 1:
            return distance
    return FAR


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _row(world: cython.pointer[World], mark: cython.int, y: Whole) -> Row:
    return world.rows[mark * SIDE + y] if 0 <= y < SIDE else 0


@cython.cfunc
@cython.exceptval(check=False)
def _keep(
    world: cython.pointer[World], who: cython.int, kind: cython.int, seen: Sighting
) -> cython.void:
    """Freshen the memory of a place, or put it where the faintest was."""
    if seen.distance == FAR:
        return
    x: cython.short = world.agents[who].x + seen.dx
    y: cython.short = world.agents[who].y + seen.dy
    places = _places(world, who, kind)
    chosen = _slot_of(places, world.place_count, x, y)
    lifetime = cython.cast(Whole, 1 / max(world.rules.memory_fade, 1e-9))
    chosen.x, chosen.y, chosen.until = x, y, world.header.tick + lifetime


@cython.inline
@cython.cfunc
@cython.exceptval(check=False)
def _slot_of(
    places: cython.pointer[Memory], count: cython.int, x: cython.short, y: cython.short
) -> cython.pointer[Memory]:
    slot: cython.int
    for slot in range(count):
        if (places[slot].x == x) & (places[slot].y == y):
            return places + slot
    faintest: Whole = cython.cast(Whole, places[0].until) << 8
    for slot in range(count):
        faintest = min(faintest, cython.cast(Whole, places[slot].until) << 8 | slot)
    return places + (faintest & 255)


@cython.cfunc
@cython.exceptval(check=False)
def recall(world: cython.pointer[World], who: cython.int, kind: cython.int) -> Sighting:
    """The nearest remembered place of a kind."""
    places = _places(world, who, kind)
    x: cython.short = world.agents[who].x
    y: cython.short = world.agents[who].y
    tick: cython.int = world.header.tick
    best: cython.int = FAR << 8
    slot: cython.int
    for slot in range(world.place_count):
        distance: cython.int = gap(places[slot].x, x) + gap(places[slot].y, y)
        has_faded: cython.int = places[slot].until <= tick
        best = min(best, (distance + FAR * has_faded) << 8 | slot)
    if best >> 8 >= FAR:
        return unknown()
    return sighting(places[best & 255].x - x, places[best & 255].y - y)


@cython.cfunc
@cython.exceptval(check=False)
def count_memories(world: cython.pointer[World], who: cython.int, kind: cython.int) -> cython.int:
    places = _places(world, who, kind)
    count: cython.int = 0
    slot: cython.int
    for slot in range(world.place_count):
        count += places[slot].until > world.header.tick
    return count

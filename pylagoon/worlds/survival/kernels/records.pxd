# The records that the kernels share. None has padding, so NumPy lays them out alike.
# rules/names.py names the members of each enum, in the same order.

from libc.string cimport memcpy

from pylagoon.core.random cimport Seed, bits

ctypedef long long Whole
ctypedef unsigned char Byte
ctypedef unsigned long long Row

cdef enum:
    SIDE = 64
    CELLS = SIDE * SIDE
    SIGHT = 10  # cells to each side, at most
    VIEW = 2 * SIGHT + 1
    WOLF_SLOTS = 12
    MOST_PREY = 120  # a multiple of four, for `roll`
    MOST_AGENTS = 8
    THREAT_NUMBERS = 2 * (MOST_AGENTS + WOLF_SLOTS)  # an x and a y for each
    WANDERINGS = 5  # a step each way, or staying
    HORIZON = 32  # distances are observed as shares of this many steps
    FEELER = 4  # how many open cells ahead the compact observation counts
    FULL = 100  # health, and each need
    AMPLE = 10  # food that counts as plenty, carried or stored
    PROVISIONS = 4  # a store that counts as one, when winter begins
    FAR = 1000  # the distance of what is not known

cdef enum:  # terrains
    WATER, GRASS, FOREST, MOUNTAIN, TERRAINS

cdef enum:  # the planes of a map: terrain, soil, three stocks, and what each stock regrows to
    TERRAIN, SOIL, BERRIES, WOOD, STONE, BERRIES_LIMIT, WOOD_LIMIT, STONE_LIMIT, PLANES

cdef enum:  # the marks on a cell: it is open, is water, has berries, has wood or stone
    OPEN, WET, FRUITING, MATERIALS, MARKS

cdef enum:
    MARKED_CELLS = MARKS * CELLS
    STOCKS = 3
    SOILS = 3

cdef enum:  # seasons
    SPRING, SUMMER, AUTUMN, WINTER, SEASONS

cdef enum:  # animals
    NOBODY, RABBIT, DEER, WOLF

cdef enum:  # actions
    NORTH, SOUTH, EAST, WEST, FORAGE, HUNT, DRINK, EAT, REST, SLEEP, STORE, RETRIEVE, ACTIONS

cdef enum:  # what is remembered
    FOOD, WATERING, DANGER, MEMORIES

cdef enum:  # fates
    LIVING, SURVIVED, THIRST, HUNGER, EXHAUSTION, WOLVES, WOUNDS

cdef enum:  # events
    BORN, PICKED, HUNTED, DRANK, ATE, SLEPT_AT_HOME, STORED, RETRIEVED
    CHASED, BITTEN, ESCAPED, PROVIDED, WINTERED, ENDED, EVENTS


cdef struct Rules:
    # Settings, by name.
    Whole smoothing, most_berries, most_wood, most_stone, barren_winter
    double water_level, forest_level, mountain_level
    double grass_berries, forest_berries, grass_trees, forest_trees, stony_ground
    double spring_growth, summer_growth, autumn_growth, winter_growth
    Whole day_ticks, season_days, episode_ticks, sight
    Whole rabbits, deer, rabbit_meat, deer_meat, flight_range, handful, carry_limit
    double hunger_rate, thirst_rate, tiredness_rate, hunger_harm, thirst_harm, tiredness_harm
    double step_effort, hunt_harm, drink_relief, meat_relief, berry_relief, memory_fade
    double rest_relief, sleep_relief, home_relief, rest_healing, sleep_healing, home_healing
    double alive_reward, hunger_cost, thirst_cost, tiredness_cost, death_cost, store_reward


cdef struct Header:
    # What there is one of on a map.
    Whole seed
    Seed stream
    Whole tick, season
    Whole endless  # whether time goes on with nobody alive
    Whole regrowing  # how many stocks are below their limit
    Whole predators, wolf_range, bite, sleeper_bite


# Every tick reads all the animals and memories. They are small so that a batch stays in the cache.
cdef struct Animal:
    int kind
    short x, y


cdef struct Memory:
    short x, y
    int until  # the tick by which it has faded


cdef struct Agent:
    Whole x, y, home_x, home_y, age, fate
    double health, hunger, thirst, tiredness
    Whole berries, meat, wood, stone
    Whole store, stored_meat  # all the food at home, and the part of it that is meat
    Whole winter_store  # what the store held when winter last began
    Whole action  # what it did this tick, or ACTIONS for nothing
    Whole heading  # its last step, or ACTIONS before the first
    Whole chased, was_chased
    # A bit for each event: of this tick, of today, and of this tick for the first time today.
    Whole events, today, news
    double reward, score


cdef struct World:
    # One map and all that is on it.
    Rules* rules
    Header* header
    Byte* planes
    # By mark and row, a bit for each cell. Most ticks read only these, and not the bulky planes.
    Row* rows
    short* regrowing  # places in `planes`, counted from the berries
    Animal* wolves
    Animal* prey
    Agent* agents
    Memory* memories  # by agent, kind and place
    int* days  # by agent and event: on how many days of this life it happened
    int agent_count, prey_count, place_count, regrowing_room


cdef struct Sighting:
    int dx, dy, distance


cdef inline bint on_map(Whole x, Whole y) noexcept nogil:
    return <unsigned long long>(x | y) < SIDE


cdef inline Byte* at(World* world, int plane, Whole x, Whole y) noexcept nogil:
    return world.planes + plane * CELLS + y * SIDE + x


cdef inline bint is_marked(World* world, int mark, Whole x, Whole y) noexcept nogil:
    # Wrapping makes the read safe off the map, so that no branch is needed.
    return on_map(x, y) & <int>(world.rows[mark * SIDE + (y & (SIDE - 1))] >> (x & (SIDE - 1)))


cdef inline bint is_open(World* world, Whole x, Whole y) noexcept nogil:
    return is_marked(world, OPEN, x, y)


cdef inline bint is_water(World* world, Whole x, Whole y) noexcept nogil:
    return is_marked(world, WET, x, y)


cdef inline bint is_barren(World* world) noexcept nogil:
    return world.rules.barren_winter and world.header.season == WINTER


cdef inline bint has_berries(World* world, Whole x, Whole y) noexcept nogil:
    return not is_barren(world) and is_marked(world, FRUITING, x, y)


cdef inline int prey_about(World* world) noexcept nogil:
    """How many of the prey's slots are in play."""
    return 0 if is_barren(world) else world.prey_count


cdef inline bint is_home(Agent* agent) noexcept nogil:
    return agent.x == agent.home_x and agent.y == agent.home_y


cdef inline int step_x(int direction) noexcept nogil:
    return (direction == EAST) - (direction == WEST)


cdef inline int step_y(int direction) noexcept nogil:
    return (direction == SOUTH) - (direction == NORTH)


cdef inline int size(int offset) noexcept nogil:
    return offset if offset > 0 else -offset


cdef inline short gap(short first, short second) noexcept nogil:
    """In 16 bits, so that a loop can measure eight at once."""
    return max(<short>(first - second), <short>(second - first))


cdef inline Sighting sighting(Whole dx, Whole dy) noexcept nogil:
    """Distances are counted in steps."""
    return Sighting(<int>dx, <int>dy, size(<int>dx) + size(<int>dy))


cdef inline Sighting unknown() noexcept nogil:
    return Sighting(0, 0, FAR)


cdef inline Sighting nearer(Sighting first, Sighting second) noexcept nogil:
    return second if second.distance < first.distance else first


cdef inline bint in_view(World* world, Sighting thing) noexcept nogil:
    return max(size(thing.dx), size(thing.dy)) <= world.rules.sight


cdef inline int nearest_prey(World* world, short x, short y, Whole reach) noexcept nogil:
    """Its slot, or -1 if none is within reach."""
    # With the slot packed below the distance, a plain minimum finds both, and needs no branch.
    cdef short absent = 2 * SIDE << 7
    cdef short best = absent
    cdef short slot = 0
    cdef short packed
    cdef Py_ssize_t index
    for index in range(prey_about(world)):
        packed = (gap(world.prey[index].x, x) + gap(world.prey[index].y, y)) << 7 | slot
        packed |= absent * (world.prey[index].kind == NOBODY)
        best = min(best, packed)
        slot += 1
    return best & 127 if best < absent and best >> 7 <= reach else -1


cdef inline void roll(World* world, unsigned short* dice, int count) noexcept nogil:
    """Sixteen random bits for each, up to the next multiple of four."""
    cdef Seed stream = world.header.stream
    cdef unsigned long long four
    cdef Py_ssize_t draw
    for draw in range((count + 3) // 4):
        four = bits(&stream)
        memcpy(dice + 4 * draw, &four, sizeof(four))
    world.header.stream = stream


cdef inline void note(Agent* agent, int event) noexcept nogil:
    agent.events |= 1 << event

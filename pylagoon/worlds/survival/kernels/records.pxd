# The records that the kernels share. All fields are 8 bytes, so NumPy lays them out alike.
# rules/names.py names the members of each enum, in the same order.

from pylagoon.core.random cimport Seed

ctypedef long long Whole
ctypedef unsigned char Byte
ctypedef unsigned long long Row

cdef enum:
    SIDE = 64
    CELLS = SIDE * SIDE
    SIGHT = 10  # cells to each side
    VIEW = 2 * SIGHT + 1
    WOLF_SLOTS = 12
    MOST_PREY = 120
    MOST_AGENTS = 8
    THREAT_NUMBERS = 2 * (MOST_AGENTS + WOLF_SLOTS)  # an x and a y for each
    PLACES = 20  # remembered, of each kind
    FULL = 100  # health, and each need
    AMPLE = 10  # food that counts as plenty, carried or stored
    FAR = 1000  # the distance of what is not known

cdef enum:  # terrains
    WATER, GRASS, FOREST, MOUNTAIN, TERRAINS

cdef enum:  # the planes of a map: terrain, soil, three stocks, and what each stock regrows to
    TERRAIN, SOIL, BERRIES, WOOD, STONE, BERRIES_LIMIT, WOOD_LIMIT, STONE_LIMIT, PLANES

cdef enum:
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
    CHASED, BITTEN, ESCAPED, WINTERED, ENDED, EVENTS


cdef struct Rules:
    # Settings, by name.
    Whole smoothing, most_berries, most_wood, most_stone, barren_winter
    double water_level, forest_level, mountain_level, grass_berries, forest_berries
    double spring_growth, summer_growth, autumn_growth, winter_growth
    Whole day_ticks, season_days, episode_ticks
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


cdef struct Animal:
    Whole kind, x, y


cdef struct Memory:
    Whole x, y
    Whole until  # the tick by which it has faded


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
    # A bit for each cell of a row. The terrain again, in an eighth of the cache.
    Row* open_rows
    Row* water_rows
    short* regrowing  # places in `planes`, counted from the berries
    Animal* wolves
    Animal* prey
    Agent* agents
    Memory* memories  # by agent, kind and place
    int* days  # by agent and event: on how many days of this life it happened
    int agent_count, prey_count


cdef struct Sighting:
    int dx, dy, distance


cdef inline bint on_map(Whole x, Whole y) noexcept nogil:
    return <unsigned long long>(x | y) < SIDE


cdef inline Byte* at(World* world, int plane, Whole x, Whole y) noexcept nogil:
    return world.planes + plane * CELLS + y * SIDE + x


cdef inline bint is_open(World* world, Whole x, Whole y) noexcept nogil:
    # Wrapping makes the read safe off the map, so that no branch is needed.
    return on_map(x, y) & <int>(world.open_rows[y & (SIDE - 1)] >> (x & (SIDE - 1)))


cdef inline bint is_water(World* world, Whole x, Whole y) noexcept nogil:
    return on_map(x, y) & <int>(world.water_rows[y & (SIDE - 1)] >> (x & (SIDE - 1)))


cdef inline bint is_barren(World* world) noexcept nogil:
    return world.rules.barren_winter and world.header.season == WINTER


cdef inline int berries_at(World* world, Whole x, Whole y) noexcept nogil:
    return 0 if is_barren(world) else at(world, BERRIES, x, y)[0]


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


cdef inline Sighting sighting(Whole dx, Whole dy) noexcept nogil:
    """Distances are counted in steps."""
    return Sighting(<int>dx, <int>dy, size(<int>dx) + size(<int>dy))


cdef inline Sighting unknown() noexcept nogil:
    return Sighting(0, 0, FAR)


cdef inline Sighting nearer(Sighting first, Sighting second) noexcept nogil:
    return second if second.distance < first.distance else first


cdef inline bint in_view(Sighting thing) noexcept nogil:
    return size(thing.dx) <= SIGHT and size(thing.dy) <= SIGHT


cdef inline int nearest_prey(World* world, Whole x, Whole y, Whole reach) noexcept nogil:
    """Its slot, or -1 if none is within reach."""
    # With the slot packed below the distance, a plain minimum finds both.
    cdef int best = FAR << 8
    cdef int slot, distance
    for slot in range(prey_about(world)):
        distance = sighting(world.prey[slot].x - x, world.prey[slot].y - y).distance
        best = min(best, (distance + FAR * (world.prey[slot].kind == NOBODY)) << 8 | slot)
    return best & 255 if best >> 8 <= min(reach, FAR - 1) else -1


cdef inline void note(Agent* agent, int event) noexcept nogil:
    agent.events |= 1 << event

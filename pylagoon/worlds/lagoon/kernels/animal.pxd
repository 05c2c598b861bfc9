# The records that the kernels share. All fields are 8 bytes, so NumPy lays them out alike.

from libc.math cimport sqrt

from pylagoon.core.maths cimport clamp
from pylagoon.core.random cimport Seed
from pylagoon.worlds.lagoon.kernels.cells cimport CELLS, sample

cdef enum:
    MOST_SENSES = 18
    ABREAST = 6  # imagined swims that are stepped together
    SLOTS = 224
    SLOT_NUMBERS = 3 * (SLOTS + 1)  # room for three numbers a creature, and for the pointer


cdef struct Body:
    # What a species can do; see species.py.
    double top_speed
    double top_turn
    double reach
    double graze_rate
    double drift
    double pulse_period


cdef struct Creature:
    long long id
    long long species
    long long mode
    Seed stream
    double x
    double y
    double hx  # the heading, as a unit vector
    double hy
    double speed
    double turn  # radians a second, to the left
    double wander  # steering noise, in top turns
    double stung  # seconds of flinching left
    double flinch  # the side it flinches to: 1 left, -1 right
    double grazing  # plankton a second
    # The rest is used only in the live lagoon.
    double vx
    double vy
    double clock  # seconds in this mode
    double until  # when a stingray will next settle, or rise
    double fright  # seconds left
    double led  # seconds left
    double goal_x
    double goal_y
    double presence  # 0 unseen, 1 solid
    double feast  # seconds of grazing without a break
    double since_somersault
    double pulse  # a jelly's beats so far


cdef struct Fish:
    double x
    double y
    double vx
    double vy
    double panic  # 0 to 1


cdef struct Surroundings:
    # The water as one ray meets it, be it real or imagined.
    float* food
    float* scent
    float* trail
    float* edge  # how far inside its species' water
    float* flow_x
    float* flow_y
    double* nettles  # x and y of each one's tentacles
    int nettle_count
    double rain


cdef struct Swim:
    # An imagined swim under way.
    Creature ray
    Body* body
    Surroundings around
    double* weights
    double senses[MOST_SENSES]
    double turn
    double pace
    double eaten
    double stung
    double effort
    double near_edge
    float food[CELLS]
    float uneaten[CELLS]  # the share of each cell that this ray has left


cdef inline double pace_of(double throttle) noexcept nogil:
    """From a throttle of -1 to 1, the share of its top speed that a ray aims for."""
    return 0.3 + 0.7 * (0.5 + 0.5 * throttle)


cdef inline void rotate(Creature* creature, double angle) noexcept nogil:
    """Turn by a small angle, keeping the heading's length at 1."""
    cdef double square = angle * angle
    cdef double cosine = 1 - square * 0.5
    cdef double sine = angle * (1 - square * (1.0 / 6))
    cdef double hx = creature.hx * cosine - creature.hy * sine
    cdef double hy = creature.hy * cosine + creature.hx * sine
    cdef double scale = 1.5 - 0.5 * (hx * hx + hy * hy)
    creature.hx = hx * scale
    creature.hy = hy * scale


cdef inline double turn_toward(Creature* creature, double dx, double dy) noexcept nogil:
    """From -1 to 1: how hard to turn left to face along (dx, dy)."""
    cdef double left = creature.hx * dy - creature.hy * dx
    if creature.hx * dx + creature.hy * dy < 0:
        return 1 if left >= 0 else -1
    return clamp(2 * left / (sqrt(dx * dx + dy * dy) + 1e-9), -1, 1)


cdef inline (double, double) uphill(const float* cells, double x, double y) noexcept nogil:
    """The unit vector in which a map rises."""
    cdef double dx = sample(cells, x + 0.1, y) - sample(cells, x - 0.1, y)
    cdef double dy = sample(cells, x, y + 0.1) - sample(cells, x, y - 0.1)
    cdef double scale = 1 / (sqrt(dx * dx + dy * dy) + 1e-9)
    return dx * scale, dy * scale


cdef inline double move_within(
    const float* edge, double* x, double* y, double dx, double dy
) noexcept nogil:
    """Move, sliding along the edge of the water rather than leave it. Returns the room left."""
    cdef double margin = 0.03
    cdef double to_x = x[0] + dx
    cdef double to_y = y[0] + dy
    cdef double room = sample(edge, to_x, to_y)
    if room < margin:
        dx, dy = uphill(edge, to_x, to_y)
        to_x += dx * (margin - room)
        to_y += dy * (margin - room)
        room = sample(edge, to_x, to_y)
        if room < margin / 2:
            return room
    x[0] = to_x
    y[0] = to_y
    return room

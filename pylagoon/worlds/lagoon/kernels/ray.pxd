from pylagoon.worlds.lagoon.kernels.animal cimport Body, Creature, Surroundings, Swim


cdef (double, double) decide(double* weights, double* senses, int count) noexcept
cdef double swim(
    Creature* ray, Body* body, Surroundings* around, double turn, double pace, double dt
) noexcept
cdef double graze(Creature* ray, Body* body, Surroundings* around, double dt) noexcept
cdef bint feel_nettles(Creature* ray, Surroundings* around, double dt) noexcept
cdef void tally(Creature* ray, Body* body, Surroundings* around, double dt, double* terms) noexcept
cdef void act_abreast(Swim* swims, int lanes, int senses, bint forecast, double dt) noexcept

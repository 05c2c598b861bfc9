from pylagoon.worlds.lagoon.kernels.animal cimport Body, Creature, Surroundings, Swim


cdef int sense(Creature* ray, Body* body, Surroundings* around, bint keen, double* out) noexcept
cdef int sense_abreast(Swim* swims, int lanes, bint keen) noexcept

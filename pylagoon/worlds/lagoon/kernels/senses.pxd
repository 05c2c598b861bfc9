from pylagoon.worlds.lagoon.kernels.animal cimport Body, Creature, Surroundings


cdef int sense(Creature* ray, Body* body, Surroundings* around, bint keen, double* out) noexcept

from pylagoon.worlds.survival.kernels.records cimport Sighting, World


cdef void remember(World* world, int who) noexcept
cdef Sighting recall(World* world, int who, int kind) noexcept
cdef int count_memories(World* world, int who, int kind) noexcept

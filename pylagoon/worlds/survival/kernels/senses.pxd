from pylagoon.worlds.survival.kernels.records cimport World


cdef void see_compact(World* world, int who, float* out) noexcept
cdef void see_self(World* world, int who, float* out) noexcept
cdef void see_memory(World* world, int who, float* out) noexcept
cdef void see_grid(World* world, int who, float* out) noexcept

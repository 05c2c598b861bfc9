from pylagoon.worlds.survival.kernels.records cimport World


cdef void generate(World* world) noexcept
cdef double growth(World* world) noexcept
cdef int take(World* world, int stock, int x, int y, int wanted) noexcept
cdef void mark_cells(World* world) noexcept
cdef void regrow(World* world) noexcept

from pylagoon.worlds.survival.kernels.records cimport Animal, World


cdef void release(World* world, Animal* animal, int kind) noexcept
cdef void release_prey(World* world, int slot) noexcept
cdef void move_wolves(World* world) noexcept
cdef void move_prey(World* world) noexcept

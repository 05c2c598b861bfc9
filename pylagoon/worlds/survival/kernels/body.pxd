from pylagoon.worlds.survival.kernels.records cimport Agent, Byte, World


cdef void list_allowed(World* world, Agent* agent, Byte* mask) noexcept
cdef void act(World* world, Agent* agent, int action) noexcept
cdef void feel_needs(World* world, Agent* agent) noexcept
cdef void settle(World* world, Agent* agent) noexcept

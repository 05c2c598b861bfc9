# SplitMix64, inlined into every kernel that draws. A stream is one integer, so it saves like
# any other state and gives the same numbers natively and in WebAssembly.

ctypedef long long Seed


cdef inline unsigned long long bits(Seed* stream) noexcept nogil:
    cdef unsigned long long z = <unsigned long long>stream[0] + 0x9E3779B97F4A7C15ULL
    stream[0] = <Seed>z
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    return z ^ (z >> 31)


cdef inline double uniform(Seed* stream) noexcept nogil:
    """From 0 up to, but never, 1."""
    return <long long>(bits(stream) >> 11) * (1.0 / 9007199254740992.0)


cdef inline int below(Seed* stream, int count) noexcept nogil:
    """A whole number from 0 to count - 1."""
    return <int>(((bits(stream) >> 32) * <unsigned long long>count) >> 32)


cdef inline double jitter(Seed* stream) noexcept nogil:
    """Mean 0, deviation 1 and nearly normal: four uniforms, cut from one draw."""
    cdef unsigned long long z = bits(stream)
    cdef int total = (z & 0xFFFF) + ((z >> 16) & 0xFFFF) + ((z >> 32) & 0xFFFF) + (z >> 48)
    return (total - 131070) * (1.7320508075688772 / 65536.0)

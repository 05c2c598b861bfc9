# A plane is one byte for each cell. Arithmetic stays in bytes, so that the compiler can take
# sixteen cells at once.

cdef enum:
    ILL = 23
    WIDEST = 1024
    BORDERED = WIDEST + 2

ctypedef unsigned char Byte
ctypedef Byte[:, ::1] Plane
ctypedef Byte[:, :, ::1] Planes


cdef inline Byte mask(bint condition) noexcept nogil:
    """All ones or all zeros. Choosing by mask leaves a loop with no branch."""
    return -<Byte>condition


cdef inline Byte quotient(Byte top, Byte bottom) noexcept nogil:
    """Long division, since no vector unit divides. The result must be under 32."""
    cdef Byte result = 0
    cdef Byte fits
    cdef int bit
    for bit in range(4, -1, -1):
        # Comparing with `bottom << bit` would widen everything to 32 bits.
        fits = mask(top >> bit >= bottom)
        top -= (bottom & fits) << bit
        result += result - fits
    return result

# A plane is one byte for each cell. Arithmetic stays in bytes, so that the compiler can take
# sixteen cells at once.

cdef enum:
    ILL = 23
    WIDEST = 1024
    BORDERED = WIDEST + 2

ctypedef unsigned char Byte
ctypedef Byte[:, ::1] Plane
ctypedef Byte[:, :, ::1] Planes


cdef inline Byte quotient(Byte top, Byte bottom) noexcept nogil:
    """Long division, since no vector unit divides. For a bottom to 15 and a result to 31."""
    cdef Byte result = 0
    cdef Byte part, fits
    cdef int bit
    for bit in range(4, -1, -1):
        part = bottom << bit
        fits = 255 if top >= part else 0
        top -= part & fits
        result += result - fits
    return result

# A plane is one byte for each cell. Arithmetic stays in bytes, so that the compiler can take
# sixteen cells at once.

cdef enum:
    ILL = 23
    STAGES = 4
    # The sum of so many states fits two bytes.
    BLOCK = 2048
    WIDEST = 1024
    BORDERED = WIDEST + 2

ctypedef unsigned char Byte
ctypedef Byte[:, ::1] Plane
ctypedef Byte[:, :, ::1] Planes


cdef inline Byte mask(bint condition) noexcept nogil:
    """All ones or all zeros. Choosing by mask leaves a loop with no branch."""
    return -<Byte>condition


cdef inline Byte quotient(Byte top, Byte bottom) noexcept nogil:
    """Long division, since no vector unit divides. For a bottom to 15 and a result to 31."""
    cdef Byte result = 0
    cdef Byte rest
    cdef int bit
    for bit in range(4, -1, -1):
        # What does not fit wraps around. Asking that way keeps both gcc and clang in bytes.
        rest = top - (bottom << bit)
        top = rest if rest < top else top
        result += result - mask(top == rest)
    return result

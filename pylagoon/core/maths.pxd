# Arithmetic for kernels. It avoids libm, whose results differ from one platform to the next.


cdef inline double clamp(double value, double low, double high) noexcept nogil:
    """NaN becomes `low`, so a clamped index is always safe."""
    value = value if value > low else low
    return value if value < high else high


cdef inline double tanh(double x) noexcept nogil:
    """Lambert's continued fraction, within 0.0001."""
    x = clamp(x, -4.97, 4.97)
    cdef double square = x * x
    cdef double above = 135135 + square * (17325 + square * (378 + square))
    cdef double below = 135135 + square * (62370 + square * (3150 + square * 28))
    return x * above / below

# Every map of the lagoon is ROWS x COLS float32 cells, with row 0 at the bottom.

from pylagoon.core.maths cimport clamp

cdef enum:
    WIDTH = 16
    HEIGHT = 10
    COLS = 97
    ROWS = 61
    CELLS = COLS * ROWS

ctypedef float[:, ::1] Map
ctypedef float[:, :, ::1] Maps


cdef inline double cell_size() noexcept nogil:
    return 0.165


cdef inline float larger(float first, float second) noexcept nogil:
    return first if first > second else second


cdef inline int cell_at(double x, double y) noexcept nogil:
    """The index of the nearest cell that has all eight neighbours."""
    cdef int col = <int>clamp(x * (1 / cell_size()), 1, COLS - 2)
    cdef int row = <int>clamp(y * (1 / cell_size()), 1, ROWS - 2)
    return row * COLS + col


cdef inline double sample(const float* cells, double x, double y) noexcept nogil:
    """A map's value between cell centres. Beyond the outermost ones, the value there."""
    cdef double across = clamp(x * (1 / cell_size()) - 0.5, 0, COLS - 1.001)
    cdef double up = clamp(y * (1 / cell_size()) - 0.5, 0, ROWS - 1.001)
    cdef int col = <int>across
    cdef int row = <int>up
    cells += row * COLS + col
    cdef float share = across - col
    cdef float low = cells[0] + share * (cells[1] - cells[0])
    cdef float high = cells[COLS] + share * (cells[COLS + 1] - cells[COLS])
    return low + <float>(up - row) * (high - low)

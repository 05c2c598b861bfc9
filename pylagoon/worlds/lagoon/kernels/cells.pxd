# Every map of the lagoon is ROWS x COLS float32 cells, with row 0 at the bottom.

from libc.string cimport memcpy

cdef enum:
    WIDTH = 16
    HEIGHT = 10
    COLS = 97
    ROWS = 61
    CELLS = COLS * ROWS
    PARTS = 65536  # a place is rounded to this many parts of a cell

ctypedef float[:, ::1] Map
ctypedef float[:, :, ::1] Maps


cdef inline double cell_size() noexcept nogil:
    return 0.165


cdef inline float larger(float first, float second) noexcept nogil:
    return first if first > second else second


cdef inline int _parts(double place, int cells) noexcept nogil:
    """How far past the first cell's centre a place is. Always within the map, even for NaN."""
    # Adding 1.5 x 2^52 leaves the integer in the low bits. In WebAssembly a cast is much slower.
    cdef double shifted = place * (PARTS / cell_size()) + (6755399441055744.0 - PARTS / 2)
    cdef long long bits
    memcpy(&bits, &shifted, sizeof(bits))
    cdef int parts = <int>bits
    cdef int last = (cells - 1) * PARTS - 1
    if <unsigned int>parts > <unsigned int>last:
        return 0 if parts < 0 else last
    return parts


cdef inline int cell_at(double x, double y) noexcept nogil:
    """The index of the nearest cell that has all eight neighbours."""
    cdef int col = 1 + ((_parts(x - cell_size(), COLS - 2) + PARTS // 2) >> 16)
    cdef int row = 1 + ((_parts(y - cell_size(), ROWS - 2) + PARTS // 2) >> 16)
    return row * COLS + col


cdef inline double sample(const float* cells, double x, double y) noexcept nogil:
    """A map's value between cell centres. Beyond the outermost ones, the value there."""
    cdef int across = _parts(x, COLS)
    cdef int up = _parts(y, ROWS)
    cdef float part = 1.0 / PARTS
    cdef float right = part * (across & (PARTS - 1))
    cells += (up >> 16) * COLS + (across >> 16)
    cdef float low = cells[0] + right * (cells[1] - cells[0])
    cdef float high = cells[COLS] + right * (cells[COLS + 1] - cells[COLS])
    return low + part * (up & (PARTS - 1)) * (high - low)

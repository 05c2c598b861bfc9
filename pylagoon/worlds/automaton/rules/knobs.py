"""The rule's three knobs, and the moves that turn them."""

import numpy as np

NAMES = ("g", "k1", "k2")
HOME = np.array([4, 2, 2], np.int32)
LOWEST = np.array([1, 1, 1], np.int32)
HIGHEST = np.array([30, 15, 15], np.int32)

TICKS_PER_MOVE = 10
MOVE_NAMES = ("g↑", "g↓", "k1↑", "k1↓", "k2↑", "k2↓", "hold")
MOVES = np.array(
    [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1], [0, 0, 0]], np.int32
)
HOLD = MOVE_NAMES.index("hold")

"""The automaton's cells: dark when healthy, and ever brighter until they are ill."""

import math

import numpy as np

from pylagoon.core.state import Array
from pylagoon.envs.pictures.canvas import shade
from pylagoon.worlds.automaton.kernels.cells import ILL_STATE

LEAST_PIXELS = 512
GLOW = {0: "#04101f", 0.25: "#33208c", 0.55: "#1670e0", 0.85: "#35e6c4", 1: "#d9fff3"}
PALETTE = shade(np.linspace(0, 1, ILL_STATE + 1), GLOW).astype(np.uint8)


def picture(cells: Array) -> Array:
    scale = math.ceil(LEAST_PIXELS / len(cells))
    pixels: Array = PALETTE[cells].repeat(scale, axis=0).repeat(scale, axis=1)
    return pixels

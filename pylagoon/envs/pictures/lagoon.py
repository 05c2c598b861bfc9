"""The lagoon from above. Plankton is green, and a steered ray has a ring, red while it is stung."""

import cmath
import math

import numpy as np

from pylagoon.core.state import Array
from pylagoon.core.streams import Stream
from pylagoon.envs.pictures.canvas import Canvas, Pen, enlarged, shade
from pylagoon.worlds.lagoon.rules.grid import HEIGHT, WIDTH
from pylagoon.worlds.lagoon.rules.lagoon import Lagoon
from pylagoon.worlds.lagoon.species import RAY_COUNT, SPECIES, Kind, Mode

PIXELS_PER_UNIT = 48
SIZE = (WIDTH * PIXELS_PER_UNIT, HEIGHT * PIXELS_PER_UNIT)
BY_DEPTH = {
    **{-1.6: "#f7ebd0", -0.35: "#f3e1bd", -0.08: "#dcc699", 0.0: "#fbfdf6", 0.1: "#b9ead3"},
    **{0.6: "#5fd6c8", 1.8: "#22b0c4", 3.8: "#0f80b4", 6.7: "#0a4c8e"},
}
PLANKTON = np.array([200, 255, 130])
# Plankton shows as a haze with specks in it.
GRAIN = enlarged(1.5 + 20 * Stream(0, "specks").uniform((SIZE[1] // 2, SIZE[0] // 2)) ** 40, *SIZE)
SHADOW = "#02203c38"

# The left half of each ray from nose to tail, in reaches, with x ahead.
MANTA = (0.4, 0.42 + 0.1j, 0.6 + 0.12j, 0.56 + 0.2j, 0.36 + 0.24j, 0.22 + 0.58j, -0.16 + 1j)
EAGLE_RAY = (0.62, 0.55 + 0.11j, 0.36 + 0.19j, 0.2 + 0.6j, -0.2 + 1j)
TRAILING_EDGE = (-0.18 + 0.58j, -0.32 + 0.26j, -0.52 + 0.13j, -0.55)
STINGRAY = tuple(cmath.rect(0.8 + 0.06 * math.cos(2 * a), a) for a in np.linspace(0, math.pi, 12))
SHOULDER = (0.26 + 0.12j, 0.13 + 0.52j, -0.14 + 0.2j)
SPOTS = (0.25 + 0.1j, 0.08 + 0.34j, -0.1 + 0.13j, -0.03 + 0.6j, -0.17 + 0.36j, -0.35 + 0.1j)
# An outline, its colour, and that of its markings.
RAYS = (
    ((*MANTA, *TRAILING_EDGE), "#18202f", "#dfeaf0"),
    ((*EAGLE_RAY, *TRAILING_EDGE), "#2b3050", "#eef3ff"),
    (STINGRAY, "#d1a445", "#2d8fe8"),
)


def picture(lagoon: Lagoon, steered: slice) -> Array:
    canvas = Canvas(_water(lagoon), PIXELS_PER_UNIT)
    for x, y, vx, vy in lagoon.schools.fish[["x", "y", "vx", "vy"]].tolist():
        _fish(canvas.pen.at(_place(x, y), cmath.rect(0.13, math.atan2(-vy, vx))))
    slots = lagoon.population.slots
    for creature in slots[slots["mode"] != Mode.EMPTY]:
        kind, place = creature["species"], _place(creature["x"], creature["y"])
        unit = SPECIES[kind].reach * complex(creature["hx"], -creature["hy"])
        if kind < RAY_COUNT:
            canvas.pen.at(place + 0.1 + 0.16j, unit).polygon(_both_sides(RAYS[kind][0]), SHADOW)
            _ray(canvas.pen.at(place, unit), kind)
        else:
            _jelly(canvas.pen.at(place, unit), kind, creature["pulse"])
    for ray in slots[steered]:
        radius, colour = SPECIES[ray["species"]].reach + 0.15, "#ffffff90"
        if ray["stung"] > 0:
            colour = "#ff4a3de0"
        canvas.pen.ring(_place(ray["x"], ray["y"]), radius, 0.04, colour)
    return canvas.pixels()


def _place(x: float, y: float) -> complex:
    return complex(x, HEIGHT - y)


def _water(lagoon: Lagoon) -> Array:
    # The outermost cells hold no plankton, and would show as a frame.
    cells = lagoon.coast.depth, np.pad(lagoon.plankton.food[1:-1, 1:-1], 1, "edge")
    depth, food = (enlarged(rows[::-1], *SIZE) for rows in cells)
    y, x = np.indices(depth.shape, np.float32) / PIXELS_PER_UNIT
    time = lagoon.water.seconds
    # Sunlight gathers along the lines where two warped waves cancel.
    across = np.sin(4.1 * x + 1.3 * np.sin(2.3 * y + 0.7 * time) + 0.9 * np.sin(1.1 * x + y))
    down = np.sin(3.7 * y + 1.3 * np.sin(1.9 * x - 0.6 * time) + 0.9 * np.sin(1.3 * y - x))
    light = np.exp(-5 * np.abs(across + down)) * np.interp(depth, (0, 0.4, 6.7), (0, 26, 5))
    water = shade(depth, BY_DEPTH) + light[..., None]
    cover = 1 - np.exp(-food.clip(0) * GRAIN)
    blended: Array = water + (PLANKTON - water) * cover[..., None]
    return blended


def _both_sides(left: tuple[complex, ...]) -> list[complex]:
    return [*left, *(point.conjugate() for point in reversed(left))]


def _ray(pen: Pen, kind: int) -> None:
    outline, colour, marks = RAYS[kind]
    pen.polygon([-0.45 + 0.05j, -0.45 - 0.05j, -1.2 if kind == Kind.MANTA else -1.8], colour)
    pen.polygon(_both_sides(outline), colour)
    if kind == Kind.MANTA:
        pen.polygon(SHOULDER, marks)
        pen.polygon([point.conjugate() for point in SHOULDER], marks)
        return
    for spot in _both_sides(SPOTS):
        if kind == Kind.STINGRAY:
            pen.disc(1.6 * spot.real + 1.05j * spot.imag, 0.075, marks)
        else:
            pen.disc(spot, 0.035, marks)


def _jelly(pen: Pen, kind: int, pulse: float) -> None:
    radius = 0.72 + 0.06 * math.cos(math.tau * pulse)
    if kind == Kind.MOON_JELLY:
        pen.disc(0, radius, "#dcd8ff90")
        pen.ring(0, radius, 0.06, "#f4f0ffc0")
        for quarter in range(4):
            pen.ring(0.25 * 1j**quarter, 0.18, 0.07, "#b765e8")
        return
    lengths = np.linspace(0, 2.2, 12)
    for side in np.linspace(-0.45, 0.45, 5):
        sway = 0.1 * np.sin(3 * lengths - math.tau * pulse + 6 * side)
        pen.line((-lengths + 1j * (side + sway)).tolist(), 0.06, "#ffd2a8b0")
    pen.disc(0, radius, "#f7b257")
    for stripe in range(12):
        outward = cmath.rect(radius, math.tau * stripe / 12)
        pen.line([0.3 * outward, outward], 0.07, "#c8642a")


def _fish(pen: Pen) -> None:
    pen.polygon([-0.5, -1.1 + 0.35j, -1.1 - 0.35j], "#ffe14d")
    pen.polygon([1, 0.3 + 0.3j, -0.7, 0.3 - 0.3j], "#e2f2ff")

"""What an agent sees, with north at the top, above its health and its needs."""

import numpy as np
from PIL import ImageColor

from pylagoon.core.state import Array
from pylagoon.envs.pictures.canvas import Canvas, Pen
from pylagoon.worlds.survival.rules import names
from pylagoon.worlds.survival.rules.names import NEEDS, VIEW

PIXELS_PER_CELL = 24
GAUGE_ROWS = 2
NIGHT = "#0b1c2a"
GROUNDS = {
    "water": "#3d9fd0",
    "grass": "#97cb68",
    "forest": "#69a655",
    "mountain": "#8b8786",
    "off_the_map": "#3d4650",
}
GAUGES = dict(zip(NEEDS, ("#f2647a", "#f5b82e", "#58b7ea", "#b995f0"), strict=True))


def picture(local_grid: Array, self_features: Array) -> Array:
    layers = dict(zip(names.GRID, local_grid, strict=True))
    canvas = Canvas(_ground(layers), PIXELS_PER_CELL)
    for name, draw in THINGS.items():
        for row, column in np.argwhere(layers[name]).tolist():
            draw(canvas.pen.at(complex(column + 0.5, row + 0.5)), layers[name][row, column])
    _person(canvas.pen.at(complex(VIEW, VIEW) / 2, 1.25))
    body = dict(zip(names.SELF, self_features, strict=True))
    for place, (need, colour) in enumerate(GAUGES.items()):
        _gauge(canvas.pen.at(complex(0.6 + 5.1 * place, VIEW)), need, body[need], colour)
    return canvas.pixels()


def _ground(layers: dict[str, Array]) -> Array:
    cells = np.full((VIEW + GAUGE_ROWS, VIEW, 3), ImageColor.getrgb(NIGHT), float)
    view = cells[:VIEW]
    for name, colour in GROUNDS.items():
        view[layers[name] > 0] = ImageColor.getrgb(colour)
    # Better soil is a little darker.
    view *= 1 + 0.025 * (layers["poor"] - layers["fertile"])[..., None]
    return cells.repeat(PIXELS_PER_CELL, axis=0).repeat(PIXELS_PER_CELL, axis=1)


def _gauge(pen: Pen, label: str, share: float, colour: str) -> None:
    pen.text(0.65j, label.title(), 0.55, "#dbe8ee")
    pen.line([1.35j, 4.5 + 1.35j], 0.35, "#ffffff24")
    if share > 0:
        pen.line([1.35j, 4.5 * share + 1.35j], 0.35, colour)


# Each of these draws one thing in a cell, whose centre is 0. `amount` runs up to 1.


def _wave(pen: Pen, amount: float) -> None:
    pen.line([-0.24 + 0.04j, -0.08 - 0.04j, 0.08 + 0.04j, 0.24 - 0.04j], 0.05, "#ffffff38")


def _peak(pen: Pen, amount: float) -> None:
    pen.polygon([-0.48 + 0.42j, -0.42j, 0.48 + 0.42j], "#716d6e")
    pen.polygon([-0.48 + 0.42j, -0.42j, 0.1 + 0.42j], "#b3aca2")


def _wall(pen: Pen, amount: float) -> None:
    pen.line([-0.46 - 0.25j, 0.46 - 0.25j], 0.42, "#4d5763")
    pen.line([-0.5 + 0.25j, -0.04 + 0.25j], 0.42, "#48515d")
    pen.line([0.04 + 0.25j, 0.5 + 0.25j], 0.42, "#48515d")


def _stone(pen: Pen, amount: float) -> None:
    pen.disc(0.22 + 0.25j, 0.08 + 0.08 * amount, "#8d8d90")
    pen.disc(0.2 + 0.22j, 0.06 + 0.07 * amount, "#c2c1be")


def _tree(pen: Pen, amount: float) -> None:
    pen = pen.at(0, 0.7 + 0.3 * amount)
    pen.line([0.2j, 0.46j], 0.12, "#7a5538")
    pen.polygon([-0.36 + 0.3j, -0.25j, 0.36 + 0.3j], "#2b7050")
    pen.polygon([-0.28 + 0.02j, -0.48j, 0.28 + 0.02j], "#37865a")


def _bush(pen: Pen, amount: float) -> None:
    pen = pen.at(-0.12 + 0.16j)
    pen.disc(0, 0.22, "#4f9a48")
    for berry in (-0.09 + 0.05j, 0.1 + 0.03j, -0.1j)[: int(np.ceil(3 * amount))]:
        pen.disc(berry, 0.06, "#e8365d")


def _home(pen: Pen, amount: float) -> None:
    pen.disc(0, 0.95, "#ffe9a860")
    pen.polygon([-0.5 + 0.5j, -0.5 - 0.2j, 0.5 - 0.2j, 0.5 + 0.5j], "#f7e6c2")
    pen.polygon([-0.7 - 0.15j, -0.8j, 0.7 - 0.15j], "#b5562f")
    pen.line([0.08j, 0.5j], 0.28, "#5a3a26")


def _prey(pen: Pen, amount: float) -> None:
    for side in (-1, 1):
        pen.line([0.1 * side, 0.17 * side - 0.46j], 0.15, "#fff4e2")
    pen.disc(0.12j, 0.28, "#fff4e2")
    _eyes(pen.at(0.1j), "#2a2326")


def _wolf(pen: Pen, amount: float) -> None:
    pen.disc(0, 0.72, "#ff403260")
    pen.polygon(
        [0.5j, -0.46, -0.38 - 0.52j, -0.14 - 0.26j, 0.14 - 0.26j, 0.38 - 0.52j, 0.46], "#343845"
    )
    pen.polygon([0.46j, -0.14 + 0.2j, 0.14 + 0.2j], "#c9ccd4")
    _eyes(pen.at(0, 1.4), "#ffd53d")


def _person(pen: Pen) -> None:
    pen.disc(0.16j, 0.34, "#ffffff")
    pen.disc(-0.18j, 0.29, "#ffffff")
    pen.disc(0.16j, 0.28, "#f2643f")
    pen.disc(-0.18j, 0.23, "#f3c9a0")
    _eyes(pen.at(-0.18j, 0.8), "#2a2326")


def _eyes(pen: Pen, colour: str) -> None:
    for side in (-1, 1):
        pen.disc(0.12 * side, 0.045, colour)


# By their names in the observation, from the bottom up.
THINGS = {
    "water": _wave,
    "mountain": _peak,
    "off_the_map": _wall,
    "wood": _tree,
    "stone": _stone,
    "berries": _bush,
    "home": _home,
    "prey": _prey,
    "wolves": _wolf,
}

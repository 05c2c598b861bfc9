"""Smooth shapes over a background. A point is a complex number, so that one product turns it."""

from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from pylagoon.core.state import Array

# Pillow draws hard edges, so shapes are drawn this many times too large and then shrunk.
FINENESS = 2


def shade(values: Array, stops: Mapping[float, str]) -> Array:
    """A colour for each value, between those of the stops on either side of it."""
    channels = np.transpose([ImageColor.getrgb(colour) for colour in stops.values()])
    return np.stack([np.interp(values, list(stops), channel) for channel in channels], axis=-1)


def enlarged(cells: Array, width: int, height: int) -> Array:
    image = Image.fromarray(cells.astype(np.float32))
    return np.asarray(image.resize((width, height), Image.Resampling.BICUBIC))


class Pen:
    """Draws in the units of one thing: its origin is at `place`, and its 1 at `place + unit`."""

    def __init__(self, draw: ImageDraw.ImageDraw, place: complex, unit: complex) -> None:
        self._draw, self._place, self._unit = draw, place, unit

    def at(self, place: complex, unit: complex = 1) -> "Pen":
        return Pen(self._draw, self._place + self._unit * place, self._unit * unit)

    def disc(self, centre: complex, radius: float, colour: str) -> None:
        self._draw.circle(self._pixel(centre), radius * abs(self._unit), colour)

    def ring(self, centre: complex, radius: float, width: float, colour: str) -> None:
        reach = radius * abs(self._unit)
        self._draw.circle(self._pixel(centre), reach, outline=colour, width=self._width(width))

    def line(self, points: Sequence[complex], width: float, colour: str) -> None:
        self._draw.line([*map(self._pixel, points)], colour, self._width(width), joint="curve")

    def polygon(self, points: Sequence[complex], colour: str) -> None:
        self._draw.polygon([*map(self._pixel, points)], colour)

    def text(self, place: complex, text: str, size: float, colour: str) -> None:
        height = size * abs(self._unit)
        self._draw.text(self._pixel(place), text, colour, anchor="lm", font_size=height)

    def _pixel(self, point: complex) -> tuple[float, float]:
        pixel = self._place + self._unit * point
        return pixel.real, pixel.imag

    def _width(self, width: float) -> int:
        return max(round(width * abs(self._unit)), 1)


class Canvas:
    """Its `pen` has its origin at the top left, with x to the right and y down."""

    def __init__(self, background: Array, pixels_per_unit: int) -> None:
        image = Image.fromarray(background.clip(0, 255).astype(np.uint8))
        size = (FINENESS * image.width, FINENESS * image.height)
        self._image = image.resize(size, Image.Resampling.NEAREST)
        self.pen = Pen(ImageDraw.Draw(self._image, "RGBA"), 0, FINENESS * pixels_per_unit)

    def pixels(self) -> Array:
        return np.array(self._image.reduce(FINENESS))

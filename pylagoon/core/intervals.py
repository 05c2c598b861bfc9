"""A mean over seeds with its 95% interval, by Student's t, which stays honest with few seeds."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """One sample gives no interval, and none gives no mean."""

    mean: float | None
    low: float | None = None
    high: float | None = None


def estimate(samples: Sequence[float]) -> Estimate:
    if len(samples) < 2:
        return Estimate(samples[0] if samples else None)
    mean = fmean(samples)
    reach = critical_t(len(samples) - 1) * stdev(samples) / math.sqrt(len(samples))
    return Estimate(mean, mean - reach, mean + reach)


def critical_t(freedom: int) -> float:
    """With t = sqrt(freedom) tan(a), the density of a goes as cos(a) ** (freedom - 1)."""
    angles = np.linspace(0, math.pi / 2, 20_001)
    middles = (angles[:-1] + angles[1:]) / 2
    mass = np.cumsum(np.cos(middles) ** (freedom - 1))
    angle = np.interp(CONFIDENCE * mass[-1], mass, angles[1:])
    return math.sqrt(freedom) * math.tan(angle)

"""Kernel: scatter the starts of practice swims."""

import cython
from cython.cimports.libc.math import M_PI, cos, sin
from cython.cimports.pylagoon.core.random import Seed, below, bits, jitter, uniform
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import Creature, rotate
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import Map, sample

SCATTER = cython.declare(cython.double, 0.3)
NETTLE_NEAREST = cython.declare(cython.double, 0.9)
NETTLE_FURTHEST = cython.declare(cython.double, 2.0)


def scatter(
    starts: Creature[::1],
    near_rays: cython.int,
    anywhere: cython.double[:, ::1],
    nettles: cython.double[:, ::1],
    edge: Map,
    stream: Seed[::1],
) -> None:
    """Keep the first `near_rays` near where they are, and send the rest anywhere.

    Every fourth is moved near a nettle, if it can swim there, and faces it.
    """
    draws = cython.address(stream[0])
    water = cython.address(edge[0, 0])
    for index in range(starts.shape[0]):
        ray = cython.address(starts[index])
        ray.stream = cython.cast(Seed, bits(draws))
        bearing = 2 * M_PI * uniform(draws)
        if index < near_rays:
            dx, dy = SCATTER * jitter(draws), SCATTER * jitter(draws)
            _move_if_afloat(ray, water, ray.x + dx, ray.y + dy)
        else:
            place = below(draws, anywhere.shape[0])
            ray.x, ray.y = anywhere[place, 0], anywhere[place, 1]
            ray.hx, ray.hy = cos(bearing), sin(bearing)
        if index % 4 == 3 and nettles.shape[0] > 0:
            nettle = below(draws, nettles.shape[0])
            distance = NETTLE_NEAREST + (NETTLE_FURTHEST - NETTLE_NEAREST) * uniform(draws)
            x = nettles[nettle, 0] - distance * cos(bearing)
            y = nettles[nettle, 1] - distance * sin(bearing)
            if _move_if_afloat(ray, water, x, y):
                ray.hx, ray.hy = cos(bearing), sin(bearing)
        # Four small turns make one of deviation 0.5.
        for _ in range(4):
            rotate(ray, 0.25 * jitter(draws))


@cython.cfunc
@cython.exceptval(check=False)
def _move_if_afloat(
    ray: cython.pointer[Creature], edge: cython.p_float, x: float, y: float
) -> cython.bint:
    if sample(edge, x, y) < 0.1:
        return False
    ray.x, ray.y = x, y
    return True

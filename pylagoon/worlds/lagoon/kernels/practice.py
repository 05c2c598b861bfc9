"""Kernel: imagined swims. Each ray is alone in a picture of the lagoon, with its own plankton."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import (
    ABREAST,
    SLOT_NUMBERS,
    Body,
    Creature,
    Swim,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import CELLS, Maps
from cython.cimports.pylagoon.worlds.lagoon.kernels.ray import act_abreast
from cython.cimports.pylagoon.worlds.lagoon.kernels.senses import sense_abreast

STEPS_PER_SECOND = 20
# What a swim adds up: plankton, then seconds spent stung, at top speed, and near the edge.
TERMS = ("eaten", "stung", "effort", "edge")

DT = cython.declare(cython.double, 1 / STEPS_PER_SECOND)


def imagine(
    starts: Creature[::1],
    weights: cython.double[:, :, ::1],
    keen: cython.bint,
    bodies: Body[::1],
    edges: Maps,
    food: Maps,
    scent: Maps,
    trails: cython.float[:, :, :, ::1],
    flow: Maps,
    nettles: cython.double[:, :, ::1],
    nettle_count: cython.int,
    rain: float,
    steps: cython.int,
    terms: cython.double[:, ::1],
    paths: Maps,
) -> None:
    """Swim from each start with the weights of the same index, and fill `terms` and `paths`.

    `food`, `scent` and `trails` hold a still for each equal part of the swim. `nettles` holds
    their places at even times from its start to its end.
    """
    swims = cython.declare(Swim[ABREAST])
    nettles_now = cython.declare(cython.double[SLOT_NUMBERS])
    stills: cython.int = food.shape[0]
    marks: cython.int = paths.shape[1] - 1
    first: cython.int
    lane: cython.int
    still: cython.int
    step: cython.int

    for first in range(0, starts.shape[0], ABREAST):
        lanes: cython.int = min(ABREAST, starts.shape[0] - first)
        for lane in range(lanes):
            it = cython.address(swims[lane])
            it.ray = starts[first + lane]
            it.body = cython.address(bodies[it.ray.species])
            it.weights = cython.address(weights[first + lane, 0, 0])
            it.around.food, it.around.edge = it.food, cython.address(edges[it.ray.species, 0, 0])
            it.around.flow_x = cython.address(flow[0, 0, 0])
            it.around.flow_y = cython.address(flow[1, 0, 0])
            it.around.nettles, it.around.nettle_count = nettles_now, nettle_count
            it.around.rain = rain
            it.eaten, it.stung, it.effort, it.near_edge = 0.0, 0.0, 0.0, 0.0

        mark: cython.int = 0
        for still in range(stills):
            for lane in range(lanes):
                it = cython.address(swims[lane])
                it.around.scent = cython.address(scent[still, 0, 0])
                it.around.trail = cython.address(trails[still, it.ray.species, 0, 0])
                _serve(it, cython.address(food[still, 0, 0]), still, stills)
            for step in range(still * steps // stills, (still + 1) * steps // stills):
                if step * marks >= mark * steps:
                    _mark(swims, paths[first : first + lanes], mark)
                    mark += 1
                _place_nettles(nettles, nettle_count, step / (1.0 * steps), nettles_now)
                count = sense_abreast(swims, lanes, keen)
                act_abreast(swims, lanes, count, stills > 1, DT)

        _mark(swims, paths[first : first + lanes], marks)
        for lane in range(lanes):
            it = cython.address(swims[lane])
            terms[first + lane, 0] = it.eaten
            terms[first + lane, 1] = it.stung * DT
            terms[first + lane, 2] = it.effort * DT / (it.body.top_speed * it.body.top_speed)
            terms[first + lane, 3] = it.near_edge * DT


@cython.cfunc
@cython.exceptval(check=False)
def _serve(
    it: cython.pointer[Swim], food: cython.p_float, still: cython.int, stills: cython.int
) -> cython.void:
    """Give a swim its own copy of a still's plankton. What it has eaten stays eaten."""
    i: cython.int
    if still > 0:
        for i in range(CELLS):
            it.food[i] = food[i] * it.uneaten[i]
        return
    memcpy(it.food, food, cython.sizeof(it.food))
    if stills > 1:
        for i in range(CELLS):
            it.uneaten[i] = 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _place_nettles(
    nettles: cython.double[:, :, ::1], count: cython.int, progress: float, out: cython.p_double
) -> cython.void:
    moment = progress * (nettles.shape[0] - 1)
    before = cython.cast(cython.int, moment)
    start: cython.p_double = cython.address(nettles[before, 0, 0])
    end: cython.p_double = cython.address(nettles[before + 1, 0, 0])
    i: cython.int
    for i in range(2 * count):
        out[i] = start[i] + (moment - before) * (end[i] - start[i])


@cython.cfunc
@cython.exceptval(check=False)
def _mark(swims: cython.pointer[Swim], paths: Maps, mark: cython.int) -> cython.void:
    for lane in range(paths.shape[0]):
        paths[lane, mark, 0], paths[lane, mark, 1] = swims[lane].ray.x, swims[lane].ray.y

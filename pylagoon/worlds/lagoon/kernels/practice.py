"""Kernel: imagined swims. Each ray is alone in a picture of the lagoon, with its own plankton."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.pylagoon.worlds.lagoon.kernels.animal import (
    MOST_SENSES,
    SLOT_NUMBERS,
    Body,
    Creature,
    Surroundings,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.cells import CELLS, Maps
from cython.cimports.pylagoon.worlds.lagoon.kernels.ray import (
    decide,
    feel_nettles,
    graze,
    swim,
    thin,
)
from cython.cimports.pylagoon.worlds.lagoon.kernels.senses import sense

STEPS_PER_SECOND = 20
# What a swim adds up: plankton, then seconds spent stung, at top speed, and near the edge.
TERMS = ("eaten", "stung", "effort", "edge")

DT = cython.declare(cython.double, 1 / STEPS_PER_SECOND)
NEAR_EDGE = cython.declare(cython.double, 0.15)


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
    own_food = cython.declare(cython.float[CELLS])
    uneaten = cython.declare(cython.float[CELLS])
    nettles_now = cython.declare(cython.double[SLOT_NUMBERS])
    senses = cython.declare(cython.double[MOST_SENSES])
    around = cython.declare(Surroundings)
    around.food, around.nettles = own_food, nettles_now
    around.flow_x, around.flow_y = cython.address(flow[0, 0, 0]), cython.address(flow[1, 0, 0])
    around.nettle_count, around.rain = nettle_count, rain
    stills: cython.int = food.shape[0]
    marks: cython.int = paths.shape[1] - 1
    step: cython.int
    still: cython.int
    i: cython.int

    for index in range(starts.shape[0]):
        ray: Creature = starts[index]
        me = cython.address(ray)
        body = cython.address(bodies[ray.species])
        habit = cython.address(weights[index, 0, 0])
        around.edge = cython.address(edges[ray.species, 0, 0])
        eaten, stung, effort, near_edge = 0.0, 0.0, 0.0, 0.0
        mark: cython.int = 0
        for still in range(stills):
            around.scent = cython.address(scent[still, 0, 0])
            around.trail = cython.address(trails[still, ray.species, 0, 0])
            memcpy(own_food, cython.address(food[still, 0, 0]), cython.sizeof(own_food))
            # What the ray has eaten stays eaten in later stills.
            if still > 0:
                for i in range(CELLS):
                    own_food[i] *= uneaten[i]
            elif stills > 1:
                for i in range(CELLS):
                    uneaten[i] = 1

            for step in range(still * steps // stills, (still + 1) * steps // stills):
                if step * marks >= mark * steps and mark < marks:
                    paths[index, mark, 0], paths[index, mark, 1] = ray.x, ray.y
                    mark += 1
                moment = step * (nettles.shape[0] - 1.0) / steps
                before = cython.cast(cython.int, moment)
                for i in range(nettle_count):
                    for axis in range(2):
                        start, end = nettles[before, i, axis], nettles[before + 1, i, axis]
                        nettles_now[2 * i + axis] = start + (moment - before) * (end - start)

                count = sense(me, body, cython.address(around), keen, senses)
                turn, pace = decide(habit, senses, count)
                room = swim(me, body, cython.address(around), turn, pace, DT)
                eaten += graze(me, body, cython.address(around), DT)
                if stills > 1:
                    thin(uneaten, me, body, DT)
                feel_nettles(me, cython.address(around), DT)
                stung += ray.stung > 0
                effort += ray.speed * ray.speed
                near_edge += room < NEAR_EDGE

        paths[index, marks, 0], paths[index, marks, 1] = ray.x, ray.y
        terms[index, 0] = eaten
        terms[index, 1] = stung * DT
        terms[index, 2] = effort * DT / (body.top_speed * body.top_speed)
        terms[index, 3] = near_edge * DT

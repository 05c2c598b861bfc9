"""Kernel: fill arrays from a random stream."""

import cython
from cython.cimports.libc.math import M_PI, cos, log, sqrt
from cython.cimports.pylagoon.core.random import Seed, bits, uniform


def fill_uniform(stream: Seed[::1], out: cython.double[::1]) -> None:
    for index in range(out.shape[0]):
        out[index] = uniform(cython.address(stream[0]))


def fill_normal(stream: Seed[::1], out: cython.double[::1]) -> None:
    for index in range(out.shape[0]):
        # Box and Muller's transform.
        radius = sqrt(-2.0 * log(1.0 - uniform(cython.address(stream[0]))))
        out[index] = radius * cos(2.0 * M_PI * uniform(cython.address(stream[0])))


def fill_seeds(stream: Seed[::1], out: Seed[::1]) -> None:
    for index in range(out.shape[0]):
        out[index] = cython.cast(Seed, bits(cython.address(stream[0])))

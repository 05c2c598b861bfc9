"""Hostile files, links and commands: each is refused or harmless.

`make test-slow` repeats these with bounds checks in the kernels.
"""

import base64
import contextlib
import io
import json
import warnings
import zlib
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylagoon import BadInput, Run, link_to
from pylagoon.core import archive
from pylagoon.core.frame import Layout
from pylagoon.core.runfile import Snapshot
from pylagoon.core.schema import options
from pylagoon.replay import Replay
from pylagoon.worlds import NAMES

SMALL = {
    "lagoon": {"swims": 4, "horizon": 2, "check_pairs": 2, "fish": 6},
    "automaton": {"size": 32},
    "survival": {},
}
every_world = pytest.mark.parametrize("world", NAMES)

extremes = [0, -1, 1, 100, 2**31 - 1, -(2**31), 2**63, 1e308, float("nan"), float("inf")]
anything = st.sampled_from([*extremes, None, True, "", "1e999", "nan", [1], {"a": 1}]) | st.text()


@cache
def played(world):
    run = Run(world, seed=5, **SMALL.get(world, {}))
    run.advance(44)
    return run.snapshot()


def fresh(snapshot):
    run = Run.__new__(Run)
    run.restore(snapshot)
    return run


def go_on(run, ticks):
    """All that the page would ask of it."""
    run.advance(ticks)
    Layout(run.world.frame_fields()).pack(run.world.frame())
    for focus in (None, 0, 1):
        run.world.report(focus)
    return run.metrics()


def allowed(option):
    if option.kind == "choice":
        return st.sampled_from(option.choices)
    if option.kind == "bool":
        return st.booleans()
    between = st.integers if option.kind == "int" else st.floats
    return st.sampled_from([option.low, option.high]) | between(option.low, option.high)


@st.composite
def commands(draw, world):
    name = draw(st.sampled_from(sorted(world.commands)))
    args = {key: draw(allowed(option)) for key, option in options(world.commands[name]).items()}
    if draw(st.booleans()):
        args[draw(st.sampled_from([*args, "other"]))] = draw(anything)
    return name, args


@every_world
@settings(max_examples=8)
@given(data=st.data())
def test_a_command_is_carried_out_or_changes_nothing(world, data):
    run = fresh(played(world))
    for name, args in data.draw(st.lists(commands(run.world), min_size=6, max_size=12)):
        digest = run.digest()
        try:
            run.send(name, **args)
        except BadInput:
            assert run.digest() == digest
        json.dumps(go_on(run, 1), allow_nan=False)
    assert fresh(run.snapshot()).digest() == run.digest()


def columns_of(state):
    return [
        (path, name)
        for path, array in state.items()
        for name in array.dtype.names or [None]
        if array.size
    ]


def try_spoilt(world, path, name, value, ticks):
    snapshot = played(world)
    array = snapshot.state[path].copy()
    column = array[name] if name else array
    if column.dtype.kind in "iu":
        limits = np.iinfo(column.dtype)
        value = int(max(limits.min, min(limits.max, value)))
    # Absurd numbers may overflow, and need only not crash.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        column[...] = value
        try:
            run = fresh(Snapshot(snapshot.header, {**snapshot.state, path: array}))
        except BadInput:
            return
        go_on(run, ticks)


@every_world
@given(data=st.data(), value=st.sampled_from(extremes))
def test_state_with_an_absurd_number_is_refused_or_goes_on(world, data, value):
    path, name = data.draw(st.sampled_from(columns_of(played(world).state)))
    try_spoilt(world, path, name, value, ticks=4)


@cache
def small_file():
    file = io.BytesIO()
    archive.pack(played("automaton").header, {"cells": np.arange(9)}, file, compressed=False)
    return file.getvalue()


def spoilt(content):
    def spoil(edits):
        changed = bytearray(content)
        for place, byte in edits:
            changed[place] = byte
        return bytes(changed)

    edit = st.tuples(st.integers(0, len(content) - 1), st.integers(0, 255))
    return st.lists(edit, min_size=1, max_size=3).map(spoil)


@settings(max_examples=300)
@given(data=st.data())
def test_a_file_with_changed_bytes_is_refused_or_reads_the_same(data):
    with contextlib.suppress(BadInput):
        file = archive.unpack(io.BytesIO(data.draw(spoilt(small_file()))), "run.npz")
        assert all(array.tolist() == list(range(9)) for array in file.arrays.values())


def places_in(value):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield value, key
        if isinstance(child, dict | list):
            yield from places_in(child)


@cache
def small_link():
    run = fresh(played("automaton"))
    run.send("paint", x=0.5, y=1 / 3)
    run.send("tune", knob="g", value=3)
    return zlib.decompress(base64.urlsafe_b64decode(link_to(run).split("#run=")[1] + "=="))


@pytest.mark.filterwarnings("ignore::pylagoon.Caveat")
@settings(max_examples=150)
@given(data=st.data(), value=anything)
def test_a_link_with_any_part_changed_is_refused_or_plays(data, value):
    packed = json.loads(small_link())
    packed["header"]["tick"], packed["waits"] = 1, [0, 1]
    holder, key = data.draw(st.sampled_from(list(places_in(packed))))
    holder[key] = value
    text = base64.urlsafe_b64encode(zlib.compress(json.dumps(packed).encode())).decode()
    with contextlib.suppress(BadInput):
        replay = Replay(f"#run={text}")
        run = replay.start()
        replay.step(run)
        assert run.tick == 1

"""State, streams, frames and history. These need no pytest, so they also run inside Pyodide."""

import numpy as np

from pylagoon.core import state
from pylagoon.core.frame import Field, Layout
from pylagoon.core.history import CAPACITY, History
from pylagoon.core.streams import Stream


class Part(state.Stateful):
    def __init__(self, children=()):
        self.cells = np.arange(3, dtype=np.float32)
        self.count = 2**40
        self.children = list(children)
        self._scratch = np.zeros(2)


def test_state_is_restored_in_place_through_every_part():
    whole = Part([Part()])
    cells, saved = whole.children[0].cells, state.state_of(whole)
    cells += 1
    whole.count = 0
    assert state.digest(state.state_of(whole)) != state.digest(saved)
    state.restore(whole, saved)
    assert cells.tolist() == [0, 1, 2]
    assert whole.count == 2**40
    assert sorted(saved) == ["cells", "children.0.cells", "children.0.count", "count"]


def test_a_stream_is_splitmix64():
    stream = Stream(0)
    stream.state[0] = 1234567
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert stream.seeds(3).view(np.uint64).tolist() == published


def test_streams_differ_by_seed_and_name_and_repeat():
    draws = [Stream(*label).uniform(1)[0] for label in [(0, "a"), (0, "b"), (1, "a"), (0, "a")]]
    assert len(set(draws)) == 3
    assert draws[0] == draws[3]


def test_draws_have_the_right_spread():
    stream = Stream(5)
    normal = stream.normal(40_000)
    assert abs(normal.mean()) < 0.02
    assert abs(normal.std() - 1) < 0.02
    assert np.allclose(np.bincount(stream.below(40_000, 4)), 10_000, atol=300)


def test_a_frame_can_be_read_from_its_description():
    layout = Layout([Field("flags", "uint8", (3,)), Field("x", "float32", (2, 2), "linear")])
    packed = layout.pack({"flags": [1, 2, 3], "x": np.eye(2)})
    _, x = layout.describe()
    assert x["offset"] == 4
    assert np.frombuffer(packed, x["dtype"], 4, x["offset"]).tolist() == [1, 0, 0, 1]


def test_a_full_history_keeps_the_whole_run_at_half_the_detail():
    history = History({"value": None}, every=1)
    for tick in range(1, 3 * CAPACITY):
        if tick % history.every == 0:
            history.add(tick, {"value": tick})
    columns = history.columns()
    assert columns["tick"].tolist() == list(range(0, 3 * CAPACITY, 4))
    assert np.isnan(columns["value"][0])
    assert np.array_equal(columns["value"][1:], columns["tick"][1:])

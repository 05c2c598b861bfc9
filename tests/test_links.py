"""Links: what they hold, how long they get, and what is refused."""

import base64
import math
import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pylagoon import BadInput, Caveat, Run, link_to, open_link
from pylagoon.core import link
from pylagoon.core.runfile import Entry, Header
from pylagoon.worlds import NAMES

COMMANDS = {
    "lagoon": [("feed", {"x": 8.25, "y": 1 / 3}), ("set", {"weather": "rain"}), ("forget", {})],
    "automaton": [("paint", {"x": 0.5, "y": 0.25}), ("shock", {}), ("reset", {})],
    "survival": [("play", {"agent": 0, "action": "north"}), ("release", {})],
}


def header_of(log, tick):
    return Header("lagoon", 1, 7, {}, tick, tuple(log))


def address(header, digest=""):
    return f"#run={link.encode(header, digest)}"


@pytest.mark.parametrize("world", NAMES)
def test_a_link_plays_the_same_run_with_commands_at_its_first_and_last_tick(world):
    run = Run(world, seed=0)
    for ticks in (0, 12, 1, 9):
        run.advance(ticks)
        for name, args in COMMANDS.get(world, []):
            run.send(name, **args)
    again = open_link(f" {link_to(run, 'https://example.org/a/')}\n")
    assert (again.digest(), again.log) == (run.digest(), run.log)


values = st.floats(-1e9, 1e9) | st.sampled_from([0.1, -0.0, 2.5, 3, True, "manta"])
commands = st.tuples(
    st.integers(0, 1000), st.sampled_from("ab"), st.dictionaries(st.sampled_from("xy"), values)
)


@given(st.lists(commands))
def test_no_digit_or_type_of_a_command_is_lost(rows):
    header = header_of(sorted((Entry(*row) for row in rows), key=lambda entry: entry.tick), 1000)
    assert repr(link.decode(link.encode(header, "abc"))) == repr((header, "abc"))


def restless_mouse(minutes):
    """What the page sends for a mouse that never stops, and taps every two seconds."""
    chance, log = random.Random(1), []
    x, y, heading, speed = 8.0, 5.0, 0.0, 3.0
    for number in range(minutes * 60 * 12):
        heading += chance.gauss(0, 0.6)
        speed = abs(0.8 * speed + chance.gauss(0.6, 1))
        vx, vy = speed * math.cos(heading), speed * math.sin(heading)
        x, y = (x + vx / 12) % 16, (y + vy / 12) % 9
        place, tick = {"x": round(x, 2), "y": round(y, 2)}, int(2.5 * number + chance.random())
        log.append(Entry(tick, "stir", {**place, "vx": round(vx, 1) + 0, "vy": round(vy, 1) + 0}))
        if number % 24 == 0:
            log.append(Entry(tick, "feed", place))
    return header_of(log, minutes * 1800)


def test_ten_lively_minutes_fit_and_past_the_limit_the_file_is_offered():
    assert len(link.encode(restless_mouse(10), "")) < 0.75 * link.MOST_CHARACTERS
    with pytest.raises(BadInput, match="Save it as a file"):
        link.encode(restless_mouse(20), "")


def test_a_link_that_is_cut_foreign_newer_or_a_bomb_is_refused(monkeypatch):
    whole = link_to(Run("automaton"))
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 2**25)).decode()
    with monkeypatch.context() as patch:
        patch.setattr(link, "VERSION", link.VERSION + 1)
        newer = link_to(Run("automaton"))
    for bad, message in [
        (whole[:-5], "cut short"),
        ("https://example.org/", "holds no run"),
        ("#run=\N{MULTIPLICATION SIGN}", "damaged"),
        (f"#run={bomb}", "more than 2 MB"),
        ("#run=" + "a" * 100_000, "at most 64,000 characters"),
        (newer, "newer pylagoon"),
        (address(header_of([Entry(1, "feed", {"x": 99, "y": 1})], 2)), "at tick 1.*from 0 to"),
    ]:
        with pytest.raises(BadInput, match=message):
            open_link(bad)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rules": 0}, "earlier rules"),
        ({"runtime": "pyodide"}, "round differently"),
        ({"seed": 2}, "did not end as the shared run did"),
    ],
)
def test_a_replay_that_may_differ_says_so(changes, message):
    run = Run("automaton")
    run.advance(3)
    with pytest.warns(Caveat, match=message):
        open_link(address(replace(run.header, **changes), run.digest()))

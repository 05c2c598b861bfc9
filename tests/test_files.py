"""Run files: what is kept, and what is refused."""

import io
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from pylagoon import BadInput, Caveat, Run, link_to
from pylagoon.core import archive, runfile
from pylagoon.core.runfile import Entry
from pylagoon.worlds.lagoon.world import LagoonWorld

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def run():
    run = Run("lagoon", seed=4, swims=8)
    run.advance(20)
    run.send("feed", x=8, y=5)
    run.advance(30)
    return run


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.npz"


def save_with(run, path, **changes):
    snapshot = run.snapshot()
    archive.write(replace(snapshot.header, **changes), snapshot.state, path)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize("world", ["automaton", "lagoon", "survival"])
def test_a_file_of_the_first_release_opens_whole_and_goes_on(world):
    """If the metrics ahead have changed, the rules have: raise the world's `rules_version`."""
    path = FIXTURES / f"{world}-1.npz"
    then = json.loads(path.with_suffix(".json").read_text())
    run = Run.load(path)
    assert (run.digest(), len(run.log)) == (then["digest"], then["commands"])
    run.advance(then["ticks_ahead"])
    assert run.metrics() == pytest.approx(then["metrics_ahead"], abs=0.01)


def test_files_that_are_not_whole_runs_are_refused_by_name(run, path, tmp_path):
    run.save(path)
    whole = path.read_bytes()
    np.savez(tmp_path / "foreign.npz", cells=np.zeros(3))
    np.savez(tmp_path / "pickled.npz", header=np.array([{}], object))
    others = [(tmp_path / name).read_bytes() for name in ("foreign.npz", "pickled.npz")]
    for content in (b"", b"text", whole[: len(whole) // 2], *others):
        path.write_bytes(content)
        with pytest.raises(BadInput, match=r"run\.npz is not a pylagoon file"):
            Run.load(path)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": runfile.VERSION + 1}, "newer pylagoon"),
        ({"rules": LagoonWorld.rules_version + 1}, "newer pylagoon"),
        ({"format": "other"}, "not a pylagoon-run file"),
        ({"world": "lagon"}, "Did you mean 'lagoon'"),
        ({"world": "automaton", "settings": {}, "log": ()}, "does not fit"),
        ({"seed": "one"}, "damaged header.*seed"),
        ({"settings": {"seed": 1}}, "Unknown setting 'seed'"),
        ({"tick": 51}, "its tick"),
        ({"log": (Entry(51, "forget", {}),)}, "after its last tick"),
        ({"log": (Entry(1, "exec", {}),)}, "Unknown command 'exec'"),
        ({"log": (Entry(1, "set", {"fish": 1}),)}, "cannot change"),
    ],
)
def test_a_header_that_is_newer_or_at_odds_with_its_state_is_refused(run, path, changes, message):
    save_with(run, path, **changes)
    with pytest.raises(BadInput, match=message) as refusal:
        Run.load(path)
    assert "run.npz" in str(refusal.value)


def test_a_file_from_earlier_rules_opens_and_says_so(run, path):
    save_with(run, path, rules=0)
    with pytest.warns(Caveat, match="earlier rules"):
        loaded = Run.load(path)
    assert loaded.digest() == run.digest()
    with pytest.raises(BadInput, match="earlier rules, so a link cannot"):
        link_to(loaded)


def test_a_file_that_would_unpack_too_far_is_neither_written_nor_opened(run, path, monkeypatch):
    run.save(path)
    monkeypatch.setattr(archive, "MOST_BYTES", 2**20)
    with pytest.raises(BadInput, match="at most 1 MB"):
        run.save(path)
    with pytest.raises(BadInput, match="more than 1 MB"):
        Run.load(path)


def test_an_array_that_claims_more_than_its_file_holds_is_refused_unread(path, monkeypatch):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("header.npy", npy(np.zeros(8)).replace(b"(8,), }      ", b"(9999999,), }"))
    monkeypatch.delattr(np.lib.format, "read_array")
    with pytest.raises(BadInput, match="damaged"):
        Run.load(path)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: state.pop("tick"),
        lambda state: state.update({"world.lagoon.plankton.food": np.zeros(3, np.float32)}),
        lambda state: state["world.lagoon.population.slots"]["species"].fill(9),
        lambda state: state["world.trainer.pairs"].fill(10**6),
        lambda state: state["world.foresight.model.beliefs"].fill(np.nan),
        lambda state: state["history.count"].fill(-1),
    ],
)
def test_state_that_does_not_fit_is_refused_and_changes_nothing(run, spoil):
    snapshot, digest = run.snapshot(), run.digest()
    spoil(snapshot.state)
    with pytest.raises(BadInput, match="does not fit"):
        run.restore(snapshot)
    assert run.digest() == digest


def test_a_failed_save_keeps_the_old_file(run, path, monkeypatch):
    path.write_bytes(b"earlier")

    def fill_the_disk(*args, **kwargs):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(np, "savez_compressed", fill_the_disk)
    with pytest.raises(OSError, match=r"No space.*/run\.npz"):
        run.save(path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"earlier"]


def test_saving_over_a_file_keeps_its_permissions_and_a_link_to_it(run, path):
    path.touch(mode=0o600)
    newest = path.with_name("newest.npz")
    newest.symlink_to(path)
    run.save(newest)
    assert (Run.load(path).tick, path.stat().st_mode & 0o777) == (run.tick, 0o600)


def test_saving_never_replaces_what_is_not_a_file(run, path):
    os.mkfifo(path)
    with pytest.raises(BadInput, match="not a file"):
        run.save(path)
    assert path.is_fifo()

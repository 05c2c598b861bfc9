"""The recorder as a user runs it. Each recording starts a browser, so these are slow."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pylagoon import Run
from pylagoon.replay import link_to

pytestmark = pytest.mark.slow

RECORDER = Path(__file__).parents[2] / "tools/record_film.py"
CLIP = Path(__file__).with_name("clip.js")
WIDTH, HEIGHT = 192, 108
PATIENCE_SECONDS = 600


def command(name, out, *options):
    size = f"{WIDTH}x{HEIGHT}"
    return [sys.executable, RECORDER, name, "--out", out, "--size", size, *map(str, options)]


def record(*arguments, status=0):
    done = subprocess.run(command(*arguments), capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done.stderr


def decode(path, *options):
    return subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, *options, "-"])


def frames(path):
    pixels = np.frombuffer(decode(path, "-f", "rawvideo", "-pix_fmt", "rgb24"), np.uint8)
    return pixels.reshape(-1, HEIGHT, WIDTH, 3).astype(int)


def streams(path):
    listing = subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_streams", "-of", "json", path]
    )
    return {stream["codec_type"]: stream for stream in json.loads(listing)["streams"]}


def write_script(folder, line=""):
    lines = ["export default async function (film) {", 'await film.open("automaton");', line, "}"]
    (folder / "mine.js").write_text("\n".join(lines))
    return folder / "mine.js"


def digest(log):
    return re.search(r"Seed 0 ended as (\w+)", log)[1]


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "clip.mp4"
    return path, record(CLIP, path, "--seed", 0, "--fps", 8)


def test_one_seed_gives_the_same_frames(clip, tmp_path):
    record(CLIP, tmp_path / "again.mp4", "--seed", 0, "--fps", 8)
    first = frames(clip[0])
    assert np.array_equal(first, frames(tmp_path / "again.mp4"))
    assert first[0].std() > 20
    assert np.abs(np.diff(first, axis=0)).mean(axis=(1, 2, 3)).min() > 1


def test_a_film_has_its_length_its_rate_and_sound(clip):
    video, audio = (streams(clip[0])[kind] for kind in ("video", "audio"))
    assert (video["width"], video["height"]) == (WIDTH, HEIGHT)
    assert (video["r_frame_rate"], video["nb_frames"]) == ("8/1", "16")
    assert float(video["duration"]) == 2
    assert float(audio["duration"]) == pytest.approx(2, abs=0.05)
    samples = np.frombuffer(decode(clip[0], "-f", "f32le", "-ac", "1", "-ar", "8000"), np.float32)
    rain, chord = (samples[start : start + 3000].std() for start in (5000, 11000))
    assert min(rain, chord) > 0.01
    assert np.abs(samples).max() < 1


def test_the_frame_rate_does_not_change_the_run(clip, tmp_path):
    log = record(CLIP, tmp_path / "jerky.gif", "--seed", 0, "--fps", 2)
    assert digest(log) == digest(clip[1])
    assert len(frames(tmp_path / "jerky.gif")) == 4


def test_a_link_plays_to_its_end(tmp_path):
    run = Run("automaton", size=32)
    run.advance(2 * run.world.ticks_per_second)
    log = record(link_to(run), tmp_path / "link.mp4", "--fps", 2)
    assert len(frames(tmp_path / "link.mp4")) == 6
    assert "this replay will drift" in log


def test_a_saved_run_goes_on(tmp_path):
    run = Run("automaton", size=32, pattern="noise", controller=False)
    run.send("erase", x=0.0, y=0.5, radius=0.5)
    run.save(tmp_path / "run.npz")
    record(tmp_path / "run.npz", tmp_path / "run.webp", "--fps", 10, "--seconds", 0.3)
    with Image.open(tmp_path / "run.webp") as film:
        assert film.n_frames == 3
        brightness = np.asarray(film.convert("L"))[HEIGHT // 2 :]
    assert brightness[:, : WIDTH // 4].mean() < 0.7 * brightness[:, -WIDTH // 4 :].mean()


def test_a_mistake_in_a_script_is_named_with_its_line(tmp_path):
    script = write_script(tmp_path, 'await film.at(0.1); film.show("whales");')
    log = record(script, tmp_path / "mine.mp4", status=2)
    assert 'There is no "whales" to show' in log
    assert "mine.js:3" in log
    assert list(tmp_path.iterdir()) == [script]


def processes_with(text):
    """Those whose environment holds it, as all that descend from the recorder do."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if (
                text.encode()
                in (folder / "environ").read_bytes() + (folder / "cmdline").read_bytes()
            ):
                found.append((folder / "comm").read_text().strip())
        except OSError:
            continue
    return found


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("send", "number"),
    [("killpg", signal.SIGINT), ("kill", signal.SIGTERM)],
    ids=["Ctrl-C", "kill"],
)
def test_an_interruption_leaves_the_old_file_and_no_process(tmp_path_factory, send, number):
    out, scratch = tmp_path_factory.mktemp("out") / "film.mp4", tmp_path_factory.mktemp("t")
    out.write_text("the old film")
    with subprocess.Popen(
        command(write_script(scratch), out, "--seconds", 1200, "--fps", 2),
        env={**os.environ, "TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        process_group=0,
    ) as recorder:
        wait_for(lambda: any(scratch.glob("*/silent.mp4")) or recorder.poll() is not None)
        assert "ffmpeg" in processes_with(str(scratch))
        getattr(os, send)(recorder.pid, number)
        _, log = recorder.communicate(timeout=PATIENCE_SECONDS)
    assert recorder.returncode == 128 + number
    assert b"Stopped" in log
    assert b"Traceback" not in log
    assert [path.read_text() for path in out.parent.iterdir()] == ["the old film"]
    assert not any(scratch.glob("pylagoon-film-*"))
    wait_for(lambda: not processes_with(str(scratch)))

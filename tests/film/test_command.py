"""What the recorder refuses before it starts a browser, and how it closes a loop."""

import io
import sys

import pytest
from PIL import Image

from tools.film import command
from tools.film.recording import looped


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("storey --out a.mp4", "Did you mean 'story'?"),
        ("mine.js --out a.mp4", "mine.js: No such file"),
        ("notes.txt --out a.mp4", "notes.txt is not a pylagoon file"),
        ("http://127.0.0.1:8000/?seed=3 --out a.mp4", "This link holds no run"),
        ("loop --out a.avi", "must end in one of .mp4"),
        ("loop --out nowhere/a.mp4", "a folder that exists"),
        ("loop --out a.mp4 --size 720p", "such as 1280x720"),
        ("loop --out a.mp4 --size 641x360", "even number"),
        ("loop --out a.mp4 --seconds 0", "from one frame"),
        ("loop --out a.mp4 --seconds nan", "from one frame"),
        ("loop --out a.mp4", "ffmpeg was not found"),
    ],
)
def test_what_is_wrong_or_missing_is_named(arguments, cause, tmp_path, monkeypatch, capsys):
    (tmp_path / "notes.txt").write_text("not a run")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["record_film.py", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        command.main()
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_loop_dissolves_into_the_pictures_that_come_before_its_first():
    def grey(level):
        file = io.BytesIO()
        Image.new("L", (8, 8), level).save(file, "JPEG", quality=100)
        return file.getvalue()

    pictures = looped(map(grey, range(0, 210, 30)), frames=5, overlap=2)
    levels = [Image.open(io.BytesIO(picture)).getpixel((0, 0)) for picture in pictures]
    # 150 is a third of the way to 0, and 180 two thirds of the way to 30.
    assert levels == pytest.approx([60, 90, 120, 100, 80], abs=1)

"""What is to be filmed, checked before any browser starts."""

import re
from pathlib import Path
from typing import NamedTuple

from pylagoon.core.errors import BadInput, unknown
from pylagoon.replay import Replay
from pylagoon.run import Run

SCRIPTS = Path(__file__).parents[2] / "films"
# The script that films a saved run or a link.
GIVEN_RUN = SCRIPTS / "given.js"
NAMES = sorted(path.stem for path in SCRIPTS.glob("*.js") if path != GIVEN_RUN)
SHORTEST_SIDE, LONGEST_SIDE = 64, 4096
# The sound of a whole film is held in memory.
MOST_SECONDS = 1200


class Order(NamedTuple):
    script: Path
    given: Path | str | None
    seed: int
    size: tuple[int, int]
    fps: int
    seconds: float | None


def find_script(name: str) -> tuple[Path, Path | str | None]:
    """The script that a name stands for, and the saved run or link that it is to be given."""
    if name in NAMES:
        return SCRIPTS / f"{name}.js", None
    if "://" in name or "#run=" in name:
        Replay(name)
        return GIVEN_RUN, name
    path = Path(name)
    if path.suffix in (".js", ".mjs"):
        read_script(path)
        return path, None
    if not (path.suffix or path.is_file()):
        raise unknown("film", name, NAMES)
    Run.load(path)
    return GIVEN_RUN, path


def read_script(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text.") from None


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[xX](\d+)", text)
    if not match:
        raise BadInput(f"--size {text} is not a width and a height, such as 1280x720.")
    width, height = map(int, match.groups())
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE and side % 2 == 0 for side in (width, height)):
        limits = f"from {SHORTEST_SIDE} to {LONGEST_SIDE}"
        raise BadInput(f"--size {text}: each side must be an even number {limits}.")
    return width, height


def count_frames(seconds: object, fps: int) -> int:
    if not (isinstance(seconds, int | float) and 1 / fps <= seconds <= MOST_SECONDS):
        raise BadInput(f"A film lasts from one frame to {MOST_SECONDS} seconds, not {seconds}.")
    return round(seconds * fps)

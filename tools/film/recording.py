"""Film an order into a file, which appears only when it is whole."""

import io
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from pylagoon.cli import output
from pylagoon.core.archive import replacing
from tools.film import ffmpeg
from tools.film.order import Order, count_frames
from tools.film.studio import JPEG_QUALITY, Studio

DISSOLVE_SECONDS = 0.6


def record(studio: Studio, order: Order, out: Path, stop_if_asked: Callable[[], None]) -> None:
    fps = order.fps
    frames = count_frames(order.seconds or studio.length, fps)
    overlap = min(round(DISSOLVE_SECONDS * fps), frames // 2) if studio.loops else 0

    def photographs() -> Iterator[bytes]:
        for index in output.with_progress(range(frames + overlap), f"Filming {frames} frames"):
            stop_if_asked()
            yield studio.photograph(index / fps)

    print(f"Drawing with {studio.renderer}", file=sys.stderr)
    studio.start_sound((frames + overlap) / fps)
    with TemporaryDirectory(prefix="pylagoon-film-") as folder, replacing(out) as partial:
        silent = Path(folder, "silent").with_suffix(out.suffix)
        ffmpeg.encode(looped(photographs(), frames, overlap), fps, silent)
        if ffmpeg.format_of(out).has_sound:
            samples = Path(folder, "sound")
            studio.save_sound(samples)
            sound = ffmpeg.Sound(samples, studio.sample_rate, overlap / fps, frames / fps)
            ffmpeg.add_sound(silent, sound, partial)
        else:
            shutil.copyfile(silent, partial)
        stop_if_asked()


def looped(pictures: Iterable[bytes], frames: int, overlap: int) -> Iterator[bytes]:
    """Hold back the first `overlap` pictures, and dissolve the last ones into them."""
    remaining = iter(pictures)
    opening = list(islice(remaining, overlap))
    yield from islice(remaining, frames - overlap)
    for index, (old, new) in enumerate(zip(remaining, opening, strict=True), start=1):
        yield _blend(old, new, index / (overlap + 1))


def _blend(old: bytes, new: bytes, share: float) -> bytes:
    mixed = Image.blend(Image.open(io.BytesIO(old)), Image.open(io.BytesIO(new)), share)
    file = io.BytesIO()
    mixed.save(file, "JPEG", quality=JPEG_QUALITY)
    return file.getvalue()

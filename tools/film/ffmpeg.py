"""Turn pictures and sound into a file. Run as a script, it installs ffmpeg where it can."""

import contextlib
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from pylagoon.core.errors import BadInput
from tools import debian

HOW_TO_INSTALL = "`apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`"
# The page leaves its sound much room, as befits a background.
GAIN = "volume=2,alimiter=level=false:limit=0.9:latency=true"
FADE_SECONDS = 0.25


class Format(NamedTuple):
    encoder: str
    options: str
    has_sound: bool = False


FORMATS = {
    ".mp4": Format(
        "libx264",
        "-crf 20 -vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709",
        has_sound=True,
    ),
    # libwebp_anim would keep the blocks that change slowly, and so leave stains on the water.
    ".webp": Format("libwebp", "-quality 45 -compression_level 6 -loop 0 -pix_fmt bgra"),
    ".gif": Format("gif", "-vf split[a][b];[a]palettegen[palette];[b][palette]paletteuse -loop 0"),
}


class Sound(NamedTuple):
    """A file of 32-bit floats, left and right in turn, and the part of it that is wanted."""

    path: Path
    rate: int
    start: float
    seconds: float


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        raise BadInput(f"--out {path} must end in one of {', '.join(FORMATS)}.")
    return FORMATS[path.suffix.lower()]


def require(format: Format) -> None:
    if not shutil.which("ffmpeg"):
        raise BadInput(f"ffmpeg was not found. Install it with {HOW_TO_INSTALL}.")
    listing = subprocess.run(["ffmpeg", "-encoders"], capture_output=True, check=False).stdout
    if f" {format.encoder} ".encode() not in listing:
        raise BadInput(f"This ffmpeg has no {format.encoder} encoder. Choose another kind of file.")


def encode(pictures: Iterable[bytes], fps: int, target: Path) -> None:
    """`pictures` are JPEG files."""
    format = format_of(target)
    source = f"-f image2pipe -c:v mjpeg -framerate {fps} -i -"
    _run(f"{source} -c:v {format.encoder} {format.options}".split(), target, pictures)


def add_sound(silent: Path, sound: Sound, target: Path) -> None:
    fade_out = max(sound.seconds - FADE_SECONDS, 0)
    fades = f"afade=in:d={FADE_SECONDS},afade=out:d={FADE_SECONDS}:st={fade_out}"
    source = f"-f f32le -ar {sound.rate} -ac 2 -ss {sound.start} -t {sound.seconds}"
    options = f"-c:v copy -af {GAIN},{fades} -c:a aac -b:a 160k -movflags +faststart"
    _run(["-i", silent, *source.split(), "-i", sound.path, *options.split()], target, [])


def _run(arguments: Iterable[str | Path], target: Path, pieces: Iterable[bytes]) -> None:
    command = ["ffmpeg", "-v", "error", "-y", *arguments, target.absolute()]
    with TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log)
        assert process.stdin
        try:
            # If ffmpeg has left, its log says why.
            with contextlib.suppress(BrokenPipeError), process.stdin as pipe:
                pipe.writelines(pieces)
            process.wait()
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            log.seek(0)
            raise BadInput(f"ffmpeg failed: {log.read().decode(errors='replace').strip()}")


if __name__ == "__main__" and not shutil.which("ffmpeg"):
    if debian.can_install():
        debian.install("--no-install-recommends", "ffmpeg")
    else:
        print(f"Films need ffmpeg, which was not found. Install it with {HOW_TO_INSTALL}.")

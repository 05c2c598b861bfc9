"""The recorder's command line."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from playwright.sync_api import Error as PageError

from pylagoon.cli import site
from pylagoon.cli.inputs import require_writable
from pylagoon.core.errors import BadInput
from pylagoon.run import DEFAULT_SEED
from tools import browser
from tools.film import ffmpeg
from tools.film.order import NAMES, Order, count_frames, find_script, parse_size
from tools.film.recording import record
from tools.film.studio import Studio

WHAT = f"{', '.join(NAMES)}, your own script (.js), a saved run, or a link."
# Chromium otherwise repaints only what has changed, and its pixels then depend on when it did.
STEADY_FLAGS = ("--disable-partial-raster", "--disable-lcd-text")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def record_film(
    name: Annotated[str, typer.Argument(help=WHAT)],
    out: Annotated[Path, typer.Option(help="An .mp4, or a silent .webp or .gif.")],
    seconds: Annotated[float | None, typer.Option(help="Stop early, or film on.")] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1280x720",
    fps: Annotated[int, typer.Option(min=1, max=120, help="Frames a second.")] = 30,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, help=f"{DEFAULT_SEED} if not given.")
    ] = None,
    chromium: Annotated[
        Path | None, typer.Option(exists=True, help="The browser, if it is not found.")
    ] = None,
    gpu: Annotated[bool, typer.Option(help="Draw on a GPU if there is one.")] = True,
) -> None:
    """Record a film of the real simulation, frame by frame."""
    script, given = find_script(name)
    if given and seed is not None:
        raise BadInput("A saved run or a link has its own seed. Leave out --seed.")
    if seconds is not None:
        count_frames(seconds, fps)
    seed = DEFAULT_SEED if seed is None else seed
    order = Order(script, given, seed, parse_size(size), fps, seconds)
    format = ffmpeg.format_of(out)
    require_writable(out)
    ffmpeg.require(format)

    flags = [*STEADY_FLAGS, *(browser.GPU_FLAGS if gpu else ())]
    with (
        stopping_between_frames() as stop_if_asked,
        browser.serving(site.server(0)) as url,
        browser.chromium(chromium, flags) as started,
    ):
        print("Starting Python and setting the scene", file=sys.stderr)
        record(Studio(started, url, order), order, out, stop_if_asked)
    print(f"The film is in {out}")


@contextmanager
def stopping_between_frames() -> Iterator[Callable[[], None]]:
    """Put off Ctrl-C and `kill`: Playwright cannot close its browser if a call is cut short."""
    received: list[int] = []
    endings = [signal.SIGINT, signal.SIGTERM]
    # A terminal that closes, unless `nohup` has said to go on.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        endings.append(signal.SIGHUP)
    for number in endings:
        signal.signal(number, lambda number, _: received.append(number))

    def stop_if_asked() -> None:
        if received:
            raise InterruptedError

    try:
        yield stop_if_asked
    except Exception:
        # Ctrl-C reaches the browser and ffmpeg too, and either may be the first to fail.
        if not received:
            raise
        _leave("Stopped. Nothing was written.", 128 + received[0])


def main() -> None:
    try:
        app()
    except BadInput as error:
        _leave(str(error))
    except OSError as error:
        _leave(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except PageError as error:
        _leave(_in_short(error))


def _in_short(error: PageError) -> str:
    """The browser's message, and the line of the script that led to it."""
    message, *stack = error.message.splitlines()
    in_script = [line for line in stack if ".js:" in line and "://" not in line]
    return "\n".join([message.split(": ", 1)[-1], *in_script[:1]])


def _leave(message: str, status: int = 2) -> NoReturn:
    print(f"record_film: {message}", file=sys.stderr)
    sys.exit(status)

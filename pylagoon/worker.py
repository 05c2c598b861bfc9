"""All the Python that JavaScript calls. Text goes both ways as JSON, and frames as bytes."""

import gc
import io
import math
import warnings
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import IO, Any, cast

import msgspec
import numpy as np

from pylagoon import worlds
from pylagoon.console import Console
from pylagoon.core import archive, runfile
from pylagoon.core.errors import BadInput, Caveat, unknown
from pylagoon.core.frame import Layout
from pylagoon.core.schema import options, parse
from pylagoon.core.world import Host
from pylagoon.replay import Replay, link_to
from pylagoon.run import Advance, Run

Description = dict[str, Any]


class _Outlet(io.RawIOBase):
    """A stream into JavaScript's memory. WebAssembly's never shrinks, so no file is built here."""

    def __init__(self, pour: Callable[[bytes], None]) -> None:
        self._pour = pour

    def write(self, data: Any) -> int:
        self._pour(data)
        return len(data)


class Worker:
    """Holds the page's one run. Each public method is a request that the page can make.

    A file comes as its path, and goes back through `outlet`. A refusal leaves the run as it was.
    """

    run: Run
    outlet: IO[bytes]
    tell: Callable[[str], None]
    _layout: Layout

    def __init__(self) -> None:
        self._console = Console()
        self._replay: Replay | None = None

    def open(self, world: str, values: dict[str, Any]) -> Description:
        """Start a run from a seed and settings."""
        return self._show(Run(world, **values))

    def open_link(self, address: str) -> Description:
        replay = Replay(address)
        return self._show(replay.start(), replay)

    def open_file(self, path: str) -> Description:
        """Go on from a run file, or show the policy in a policy file."""
        file = archive.read(Path(path))
        if file.format == runfile.FORMAT:
            return self._show(Run.unpack(file))
        if not isinstance(self.run.world, Host):
            run = Run(worlds.host())
            run.adopt(path)
            return self._show(run)
        self.run.adopt(path)
        self.take_over()
        return self._describe()

    def go_back(self, path: str, address: str | None) -> Description:
        """Return to a snapshot, and to following the link that it was following."""
        return self._show(Run.load(path), Replay(address) if address else None)

    def _show(self, run: Run, replay: Replay | None = None) -> Description:
        self.run = run
        self._replay = None if replay is None or replay.is_over(run) else replay
        self._console.attach(run)
        gc.collect()  # so that the last run's memory serves the next
        return self._describe()

    def _describe(self) -> Description:
        run, world = self.run, self.run.world
        self._layout = Layout(world.frame_fields())
        return {
            "world": run.name,
            "seed": run.seed,
            "values": {"seed": run.seed, **worlds.unusual(run.name, run.header.settings)},
            "ticksPerSecond": world.ticks_per_second,
            "options": options(world.settings_type),
            "fields": self._layout.describe(),
            "scenery": world.scenery(),
        }

    def advance(self, ticks: int, seconds: float | None = None) -> None:
        """Take `ticks` steps, or as many as fit in `seconds`."""
        deadline = perf_counter() + (seconds or math.inf)
        for _ in range(parse(Advance, {"ticks": ticks}, "argument").ticks):
            self._step()
            if perf_counter() > deadline:
                return

    def skip(self, seconds: float) -> None:
        """Work toward the end of the replay for so long."""
        deadline = perf_counter() + seconds
        while self._replay and perf_counter() < deadline:
            self._step()

    def _step(self) -> None:
        if self._replay:
            self._follow(self._replay)
        else:
            self.run.step()
        self._console.after_tick()

    def _follow(self, replay: Replay) -> None:
        try:
            replay.step(self.run)
        except BadInput as error:
            self.take_over()
            self.tell(f"{error} The replay ends here.")
            return
        if replay.is_over(self.run):
            self.take_over()
            if replay.confirm(self.run):
                self.tell("That was the whole run, exactly as it was shared. It is yours now.")

    def send(self, name: str, args: dict[str, Any]) -> None:
        if not (isinstance(name, str) and isinstance(args, dict)):
            raise BadInput('Send a name and an object, such as send("feed", {x: 8, y: 5}).')
        self.run.send(name, **args)
        self.take_over()

    def take_over(self) -> None:
        self._replay = None

    async def execute(self, source: str) -> Description | None:
        """Run the console's code. If that restores another run, describe it."""
        world = self.run.world
        await self._console.execute(source)
        if self.run.departure:
            self.take_over()
        return None if self.run.world is world else self._describe()

    def report(self, focus: int | None) -> dict[str, Any]:
        return {
            "tick": self.run.tick,
            "settings": self.run.settings,
            "metrics": self.run.metrics(),
            "details": self.run.world.report(focus),
        }

    def history(self, known: str) -> dict[str, Any]:
        """The metrics over time, unless the page already has this version of them."""
        history = self.run.history
        version = f"{history.count} rows, every {history.every}"
        return {"version": version, "columns": None if version == known else history.columns()}

    def digest(self) -> str:
        return self.run.digest()

    def link(self, site: str) -> str:
        return link_to(self.run, site)

    def save(self, compressed: bool) -> None:
        self.run.pack(self.outlet, compressed)

    def csv(self) -> None:
        self.outlet.write(self.run.csv())

    def _status(self) -> dict[str, Any]:
        return {
            "tick": self.run.tick,
            "replayEnd": self._replay and self._replay.end,
            "changedByCode": self.run.departure == "code",
        }


def _plain(value: np.ndarray[Any, Any] | np.generic) -> Any:
    return value.tolist()


_worker = Worker()
_REQUESTS = [name for name in vars(Worker) if not name.startswith("_")]
_encoder = msgspec.json.Encoder(enc_hook=_plain)


def connect(pour: Callable[[bytes], None], tell: Callable[[str], None]) -> None:
    """Say where the pieces of files go, and how the visitor is told things."""
    _worker.outlet = cast("IO[bytes]", _Outlet(pour))
    _worker.tell = tell
    usual = warnings.showwarning

    def show(message: Warning | str, *details: Any) -> None:
        if isinstance(message, Caveat):
            tell(str(message))
        else:
            usual(message, *details)

    warnings.simplefilter("always", Caveat)
    warnings.showwarning = show  # type: ignore[assignment]


def handle(name: str, args: str) -> str:
    """Answer one request with its result and the run's status, or with a refusal."""
    try:
        if name not in _REQUESTS:
            raise unknown("request", name, _REQUESTS)
        return _answer(getattr(_worker, name)(*msgspec.json.decode(args)))
    except BadInput as error:
        return _encoder.encode({"refusal": str(error)}).decode()


async def execute(source: str) -> str:
    """The one request that may await."""
    return _answer(await _worker.execute(source))


def _answer(result: Any) -> str:
    return _encoder.encode({"result": result, "status": _worker._status()}).decode()


def frame() -> bytes:
    return _worker._layout.pack(_worker.run.world.frame())

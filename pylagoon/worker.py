"""All the Python that JavaScript calls. Text goes both ways as JSON, and frames as bytes."""

from time import perf_counter
from typing import Any

import msgspec
import numpy as np

from pylagoon.core.errors import BadInput, unknown
from pylagoon.core.frame import Layout
from pylagoon.core.schema import options, parse
from pylagoon.run import Advance, Run


def _plain(value: np.ndarray[Any, Any] | np.generic) -> Any:
    return value.tolist()


class Worker:
    """Holds the page's one run. Each public method is a request that the page can make."""

    run: Run
    _layout: Layout

    def open(self, world: str, values: dict[str, Any]) -> dict[str, Any]:
        """Start a run from a seed and settings, and describe it. A refusal keeps the old run."""
        self.run = Run(world, **values)
        opened = self.run.world
        self._layout = Layout(opened.frame_fields())
        return {
            "world": world,
            "seed": self.run.seed,
            "ticksPerSecond": opened.ticks_per_second,
            "options": options(opened.settings_type),
            "fields": self._layout.describe(),
            "scenery": opened.scenery(),
        }

    def advance(self, ticks: int, seconds: float | None = None) -> int:
        """Take `ticks` steps, or as many as fit in `seconds`. Returns the tick reached."""
        ticks = parse(Advance, {"ticks": ticks}, "argument").ticks
        if seconds is None:
            self.run.advance(ticks)
            return self.run.tick
        end, deadline = self.run.tick + ticks, perf_counter() + seconds
        while self.run.tick < end and perf_counter() < deadline:
            self.run.advance(1)
        return self.run.tick

    def send(self, name: str, args: dict[str, Any]) -> int:
        if not (isinstance(name, str) and isinstance(args, dict)):
            raise BadInput('Send a name and an object, such as send("feed", {x: 8, y: 5}).')
        self.run.send(name, **args)
        return self.run.tick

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


_worker = Worker()
_REQUESTS = [name for name in vars(Worker) if not name.startswith("_")]
_encoder = msgspec.json.Encoder(enc_hook=_plain)


def handle(name: str, args: str) -> str:
    """Answer one request with `{"result": ...}`, or with `{"refusal": message}` for bad input."""
    try:
        if name not in _REQUESTS:
            raise unknown("request", name, _REQUESTS)
        answer = {"result": getattr(_worker, name)(*msgspec.json.decode(args))}
    except BadInput as error:
        answer = {"refusal": str(error)}
    return _encoder.encode(answer).decode()


def frame() -> bytes:
    return _worker._layout.pack(_worker.run.world.frame())

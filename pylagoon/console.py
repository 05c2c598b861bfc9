"""The page's Python console: it runs a visitor's code beside the live run."""

import ast
import inspect
import linecache
import traceback
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

import pylagoon
from pylagoon.core.errors import BadInput
from pylagoon.core.schema import about, parse
from pylagoon.run import Run

_FILE = "<console"


class _Period(msgspec.Struct):
    seconds: Annotated[float, about("World time between calls", 0, 86_400, unit="s")]


class _Job(NamedTuple):
    ticks: int
    function: Callable[[], object]


class Console:
    """What it prints, and its tracebacks, go to the standard streams."""

    def __init__(self) -> None:
        self._names: dict[str, Any] = {"np": np, "pylagoon": pylagoon, "every": self.every}
        self._jobs: list[_Job] = []
        self._count = 0

    def attach(self, run: Run) -> None:
        """Turn to another run. The visitor's names stay, and their schedules end."""
        self._run = run
        self._jobs.clear()

    async def execute(self, source: str) -> None:
        """Run code as a notebook's cell is run, and note in the run if it changed it."""
        run = self._names["run"] = self._run
        before, patches = run.digest(), False
        self._count += 1
        name = f"{_FILE} {self._count}>"
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        try:
            tree = ast.parse(source, name)
            patches = any(map(_replaces_attribute, ast.walk(tree)))
            await self._evaluate(tree, name)
        except BaseException as error:  # exit() must not end the worker
            _show(error)
        # A function that is put in place has changed no state yet, but it will.
        if patches or self._jobs or run.digest() != before:
            run.depart("code")

    async def _evaluate(self, tree: ast.Module, name: str) -> None:
        last = ast.Expression(ast.Constant(None))
        if tree.body and isinstance(ending := tree.body[-1], ast.Expr):
            last = ast.Expression(ending.value)
            tree.body.pop()
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        ast.fix_missing_locations(last)
        for code in (compile(tree, name, "exec", flags), compile(last, name, "eval", flags)):
            value = eval(code, self._names)
            if code.co_flags & inspect.CO_COROUTINE:
                value = await value
        if value is not None:
            print(repr(value))

    def every(self, seconds: float, function: Callable[[], object] | None) -> None:
        """Call `function` at this period of world time, in place of any other. None stops it."""
        seconds = parse(_Period, {"seconds": seconds}, "argument").seconds
        if not (function is None or callable(function)):
            raise BadInput("Give every() a function, such as every(5, lambda: print(run.tick)).")
        ticks = max(round(seconds * self._run.world.ticks_per_second), 1)
        self._jobs = [job for job in self._jobs if job.ticks != ticks]
        if function:
            self._jobs.append(_Job(ticks, function))

    def after_tick(self) -> None:
        for job in self._jobs:
            if self._run.tick % job.ticks == 0:
                self._call(job)

    def _call(self, job: _Job) -> None:
        try:
            job.function()
        except BaseException as error:
            _show(error)
            print("That schedule has been stopped.")
            self._jobs = [other for other in self._jobs if other is not job]
        self._run.depart("code")


def _replaces_attribute(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id in ("setattr", "delattr")
    if not isinstance(node, ast.Attribute) or isinstance(node.ctx, ast.Load):
        return False
    return ast.unparse(node.value) != "self"  # that is the visitor's own class


def _show(error: BaseException) -> None:
    """Print the traceback from the visitor's own code down."""
    trace = error.__traceback__
    while trace and not trace.tb_frame.f_code.co_filename.startswith(_FILE):
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)

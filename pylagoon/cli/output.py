"""Results go to stdout, as tables or JSON. Progress goes to stderr."""

import csv
import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import rich.table
from rich import box
from rich.console import Console
from rich.progress import track

from pylagoon.core.evaluation import Case, Outcome, Table
from pylagoon.core.state import Array


def with_progress(items: Sequence[Case], label: str) -> Iterable[Case]:
    return track(items, label, console=Console(stderr=True))


def each(measure: Callable[[Case], Outcome], cases: Sequence[Case], label: str) -> list[Outcome]:
    return [measure(case) for case in with_progress(cases, label)]


def print_json(results: Mapping[str, Any]) -> None:
    print(json.dumps(results, default=lambda value: value.tolist(), allow_nan=False))


def print_tables(tables: Iterable[Table]) -> None:
    console = Console()
    for title, columns, rows in tables:
        table = rich.table.Table(box=box.SIMPLE_HEAD)
        for index, column in enumerate(columns):
            table.add_column(column, justify="right" if index else "left")
        for row in rows:
            table.add_row(*map(_cell, row))
        console.print(title, style="bold", highlight=False, markup=False)
        console.print(table)


def write_csv(path: Path, columns: Mapping[str, Array]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for row in zip(*(column.tolist() for column in columns.values()), strict=True):
            writer.writerow(map(_exact, row))


def _exact(value: float) -> str | float:
    if math.isnan(value):
        return ""
    return int(value) if value.is_integer() else value


def _cell(value: str | float | None) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        digits = 3 if abs(value) < 1 else 2 if abs(value) < 1000 else 0
        return f"{value:,.{digits}f}"
    return str(value)

"""Results go to stdout, as tables or JSON. Progress goes to stderr."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import rich.table
from rich import box
from rich.console import Console
from rich.progress import track

from pylagoon.core.evaluation import Case, Table
from pylagoon.core.sheet import Cell, as_csv


def with_progress(items: Iterable[Case], label: str, total: int | None = None) -> Iterable[Case]:
    return track(items, label, total, console=Console(stderr=True))


def print_results(results: Mapping[str, Any], tables: Iterable[Table], as_json: bool) -> None:
    if as_json:
        print_json(results)
    else:
        print_tables(tables)


def print_json(results: Mapping[str, Any]) -> None:
    print(json.dumps(results, default=lambda value: value.tolist(), allow_nan=False))


def print_tables(tables: Iterable[Table]) -> None:
    console = Console()
    for title, columns, rows in tables:
        table = rich.table.Table(box=box.SIMPLE_HEAD)
        for index, column in enumerate(columns):
            table.add_column(column, justify="right" if index else "left")
        for row in rows:
            table.add_row(*map(cell, row))
        console.print(title, style="bold", highlight=False, markup=False)
        console.print(table)


def write_csv(path: Path, columns: Mapping[str, Sequence[Cell]]) -> None:
    path.write_bytes(as_csv(columns))


def cell(value: str | float | None) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        digits = 3 if abs(value) < 1 else 2 if abs(value) < 1000 else 0
        return f"{value:,.{digits}f}"
    return str(value)

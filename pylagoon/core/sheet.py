"""Columns as CSV that a spreadsheet reads rightly."""

import csv
import io
import math
from collections.abc import Iterable, Mapping

Cell = str | float | None


def as_csv(columns: Mapping[str, Iterable[Cell]]) -> bytes:
    """Numbers keep every digit, and a cell with no value is empty."""
    text = io.StringIO()
    rows = (columns, *zip(*columns.values(), strict=True))
    csv.writer(text).writerows(map(_exact, row) for row in rows)
    return text.getvalue().encode()


def _exact(value: Cell) -> str | float:
    if isinstance(value, str):
        # A spreadsheet would take these for the start of a formula.
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    if value is None or math.isnan(value):
        return ""
    return int(value) if isinstance(value, float) and value.is_integer() else value

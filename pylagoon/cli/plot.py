"""A comparison as a picture: a panel for each figure."""

import math
from pathlib import Path

import numpy as np

from pylagoon.cli.comparison import Comparison, Row
from pylagoon.core.extras import needs_extra

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TEAL = "#0b7285"
GREY = "#8795a1"


def write(comparison: Comparison, path: Path) -> None:
    figures = comparison.by_figure()
    down = math.ceil(len(figures) / 4)
    across = math.ceil(len(figures) / down)
    page = Figure(figsize=(max(3.2 * across, 7), 3 * down + 0.5), dpi=150, layout="constrained")
    page.suptitle(
        f"{comparison.world.title()} by {comparison.setting}: "
        "each seed, the mean and its 95% interval"
    )
    for place, (figure, rows) in enumerate(figures.items(), start=1):
        panel = page.add_subplot(down, across, place)
        panel.set_title(figure, fontsize="medium")
        _draw(panel, rows)
    page.supxlabel(comparison.setting)
    page.savefig(path)


def _draw(panel: Axes, rows: list[Row]) -> None:
    """Values stand evenly, in the order given, since they may be names or span many powers."""
    places = np.arange(len(rows))
    # None becomes NaN, which is not drawn.
    means, lows, highs = np.array([row.level for row in rows], float).T
    by_seed = np.array([row.by_seed for row in rows], float)
    panel.plot(places + 0.15, by_seed, ".", color=GREY, alpha=0.6, markeredgewidth=0)
    panel.errorbar(places, means, (means - lows, highs - means), fmt="o", color=TEAL, capsize=4)
    panel.set_xticks(places, [str(row.value) for row in rows], rotation=45 * (len(rows) > 4))
    panel.set_xlim(-0.5, len(rows) - 0.5)
    panel.grid(axis="y", alpha=0.25)
    panel.spines[["top", "right"]].set_visible(False)

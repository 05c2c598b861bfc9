"""`eval --compare`: a world's headline figures at several values of one setting."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from pylagoon import worlds
from pylagoon.cli.output import cell
from pylagoon.core.errors import BadInput
from pylagoon.core.evaluation import Each, Headlines, Table
from pylagoon.core.intervals import Estimate, estimate

# For a world whose own evaluation has one seed, which gives no interval.
FEW_SEEDS = (1, 2, 3)


class Row(NamedTuple):
    """One figure at one value of the setting."""

    figure: str
    value: str | float
    level: Estimate
    # From the first value, seed by seed, which takes out what the seeds' worlds have in common.
    change: Estimate
    by_seed: list[float | None]

    def cells(self) -> tuple[str, int, str, str]:
        # A seed that lacks the figure is not in the mean.
        counted = sum(sample is not None for sample in self.by_seed)
        return str(self.value), counted, _told(self.level), _told(self.change)


class Comparison(NamedTuple):
    world: str
    setting: str
    seeds: Sequence[int]
    rows: list[Row]

    def by_figure(self) -> dict[str, list[Row]]:
        figures: dict[str, list[Row]] = {}
        for row in self.rows:
            figures.setdefault(row.figure, []).append(row)
        return figures

    def columns(self) -> dict[str, list[Any]]:
        records = [self._record(row) for row in self.rows]
        return {name: [record[name] for record in records] for name in records[0]}

    def _record(self, row: Row) -> dict[str, Any]:
        return {
            "figure": row.figure,
            self.setting: row.value,
            **row.level._asdict(),
            **dict(zip(("change", "change_low", "change_high"), row.change, strict=True)),
            **{f"seed_{seed}": at for seed, at in zip(self.seeds, row.by_seed, strict=True)},
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "setting": self.setting,
            "seeds": list(self.seeds),
            "rows": [self._record(row) for row in self.rows],
        }

    def tables(self) -> list[Table]:
        columns = (self.setting, "Seeds", "Mean (95% interval)", "Change from the first")
        return [
            Table(figure, columns, [row.cells() for row in rows])
            for figure, rows in self.by_figure().items()
        ]

    def changes_nothing(self) -> bool:
        figures = self.by_figure().values()
        return all(row.by_seed == rows[0].by_seed for rows in figures for row in rows)


class Plan(NamedTuple):
    """What to compare. Making one checks it, so that nothing is refused after hours of work."""

    world: str
    setting: str
    variants: list[Any]  # the whole settings, for each value


def plan(world: str, given: dict[str, Any], requests: Sequence[str]) -> Plan:
    request, *others = requests
    if others:
        raise BadInput("--compare varies one setting at a time, so give it once.")
    name, _, listed = request.partition("=")
    setting, texts = name.strip(), [text.strip() for text in listed.split(",")]
    if len(texts) < 2:
        raise BadInput(f"--compare takes KEY=A,B with two values or more, not {request!r}.")
    variants = [worlds.settings_for(world, {**given, setting: text}) for text in texts]
    if len(set(variants)) < len(variants):
        raise BadInput(f"--compare names a value of {setting} twice.")
    return Plan(world, setting, variants)


def carry_out(plan: Plan, seeds: Sequence[int] | None, each: Each) -> Comparison:
    if seeds is None:
        seeds = max(worlds.evaluation(plan.world).SEEDS, FEW_SEEDS, key=len)
    cases = [(seed, settings) for settings in plan.variants for seed in seeds]
    measured = each(partial(_headlines, plan.world), cases, f"Comparing {plan.setting}")
    found = dict(zip(cases, measured, strict=True))
    rows = []
    for figure in measured[0]:
        samples = [[found[seed, settings][figure] for seed in seeds] for settings in plan.variants]
        for settings, by_seed in zip(plan.variants, samples, strict=True):
            level = estimate([sample for sample in by_seed if sample is not None])
            changes = [] if by_seed is samples[0] else _differences(by_seed, samples[0])
            value = getattr(settings, plan.setting)
            rows.append(Row(figure, value, level, estimate(changes), by_seed))
    return Comparison(plan.world, plan.setting, seeds, rows)


def _headlines(world: str, case: tuple[int, Any]) -> Headlines:
    return worlds.evaluation(world).headlines(*case)


def _differences(after: list[float | None], before: list[float | None]) -> list[float]:
    pairs = zip(after, before, strict=True)
    return [new - old for new, old in pairs if new is not None and old is not None]


def _told(figure: Estimate) -> str:
    mean, low, high = map(cell, figure)
    return mean if figure.low is None else f"{mean} ({low} to {high})"

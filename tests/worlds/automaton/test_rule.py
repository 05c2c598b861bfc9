"""The rule, its statistics and its patterns, against slow and plain versions of them."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylagoon.core.schema import options
from pylagoon.core.streams import Stream
from pylagoon.worlds.automaton.rules.grid import HASTE, ROUNDING_LOSS, STAGES, Grid
from pylagoon.worlds.automaton.rules.patterns import starting_cells
from pylagoon.worlds.automaton.rules.statistics import COMPLEXITY, interest
from pylagoon.worlds.automaton.settings import Settings

PATTERNS = options(Settings)["pattern"].choices
ILL = 23
rules = st.tuples(st.integers(1, 30), st.integers(1, 15), st.integers(1, 15))


def plain_step(cells, rule, wraps):
    bordered = np.pad(cells, 1, "wrap" if wraps else "symmetric").astype(int)
    after = np.zeros_like(cells)
    for y, x in product(range(len(cells)), repeat=2):
        g, k1, k2 = rule[:, y, x].tolist()
        block = bordered[y : y + 3, x : x + 3].ravel().tolist()
        sick = [state for state in block if state]
        if cells[y, x] == 0:
            ill = sick.count(ILL)
            after[y, x] = min((len(sick) - ill) // k1 + ill // k2, ILL)
        elif cells[y, x] < ILL:
            after[y, x] = min(sum(sick) // len(sick) + g, ILL)
    return after


def grid_of(cells, knobs, wraps=False):
    grid = Grid(0, len(cells), "sparse", "none", wraps)
    grid.knobs[:] = knobs
    grid.replace(cells)
    return grid


def after(ticks, grid):
    for _ in range(ticks):
        grid.tick()
    return grid


@given(
    seed=st.integers(0, 999),
    size=st.integers(16, 37),
    pattern=st.sampled_from(["sparse", "dense", "noise"]),
    knobs=rules | st.sampled_from([(1, 1, 1), (4, 2, 2), (2, 3, 1)]),
    wraps=st.booleans(),
    has_fields=st.booleans(),
)
def test_the_kernel_follows_the_rule(seed, size, pattern, knobs, wraps, has_fields):
    grid = grid_of(starting_cells(pattern, "none", size, Stream(seed)), knobs, wraps)
    grid.fields[:] = has_fields * Stream(seed).uniform(grid.fields.shape, -3, 3)
    for _ in range(3):
        expected = plain_step(grid.cells, grid.rule(), wraps)
        grid.tick()
        assert np.array_equal(grid.cells, expected)


@pytest.mark.parametrize(("size", "pattern"), [(17, "sparse"), (144, "dense"), (1024, "noise")])
def test_the_statistics_follow_their_definitions(size, pattern):
    grid = after(2, Grid(5, size, pattern, "none"))
    before = grid.cells.copy()
    grid.tick()
    cells, changed = grid.cells.astype(float), grid.cells != before
    these = np.concatenate([cells[1:].ravel(), cells[:, 1:].ravel()])
    those = np.concatenate([cells[:-1].ravel(), cells[:, :-1].ravel()])
    around = np.pad(changed, 1)
    beside = around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:]
    live, share, edges = (cells > 0).mean(), changed.mean(), (these != those).mean()
    variance, together = cells.var() / 132.25, beside[changed].mean()
    complexity = 8 * live * (1 - live / 2) * edges * variance**0.5 * together * (1 + share) / 2
    assert grid.now[:5] == pytest.approx((live, share, edges, variance, together))
    assert grid.now.complexity == pytest.approx(complexity)
    pearson = np.corrcoef(these, those)[0, 1]
    assert grid.now.correlation == pytest.approx(pearson, abs=0.002 + 0.5 / size)


def test_the_stages_and_the_haste_follow_their_definitions():
    grid = after(5, Grid(5, 33, "dense", "none"))
    before = grid.cells.astype(int)
    cells = after(1, grid).cells.astype(int)
    stages = np.histogram(cells, [1, 7, 13, 19, 25])[0] / cells.size
    worsened = (cells - before)[(before > 0) & (cells > 0) & (cells < ILL)]
    assert grid.records[-1, STAGES] == pytest.approx(stages)
    assert grid.records[-1, HASTE] == pytest.approx(worsened.mean() + ROUNDING_LOSS - 4)


@pytest.mark.parametrize("offset", [-2, 0, 2])
def test_a_hidden_change_of_g_shows_in_the_cells(offset):
    grid = Grid(1, 64, "sparse", "none")
    grid.offsets[0] = offset
    assert after(60, grid).haste == pytest.approx(offset, abs=0.5)


def test_sums_do_not_overflow_on_the_largest_grid():
    grid = grid_of(np.full((1024, 1024), ILL, np.uint8), (4, 2, 2))
    assert (grid.now.live, grid.now.variance) == (1, 0)
    grid.replace(ILL * (np.indices((1024, 1024)).sum(axis=0) % 2))
    assert (grid.now.edges, grid.now.variance, grid.now.correlation) == (1, 1, -1)


def test_fields_are_interpolated_between_their_nodes():
    grid = Grid(0, 101, "sparse", "none")
    grid.fields[0, 1, 2] = 8
    g, k1, _ = grid.rule()
    assert [g[20, 40], g[20, 50], g[30, 50], g[20, 60], g[40, 20]] == [12, 8, 6, 4, 4]
    assert (k1 == 2).all()


@pytest.mark.parametrize("size", [31, 32])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_every_pattern_has_life_and_keeps_its_symmetry(pattern, size):
    for symmetry in ("eightfold", "fourfold"):
        grid = Grid(2, size, pattern, symmetry)
        grid.knobs[:] = (4, 1, 1)
        cells = after(12, grid).cells
        assert cells.any()
        assert np.array_equal(cells, cells[::-1]) and np.array_equal(cells, cells[:, ::-1])
        assert symmetry == "fourfold" or np.array_equal(cells, cells.T)


def test_the_patterns_differ_and_have_no_symmetry_that_was_not_asked_for():
    assert len({Grid(1, 64, name, "none").cells.tobytes() for name in PATTERNS}) == len(PATTERNS)
    free, fourfold = (Grid(1, 64, "sparse", symmetry).cells for symmetry in ("none", "fourfold"))
    assert not np.array_equal(free, free[::-1])
    assert not np.array_equal(fourfold, fourfold.T)


@pytest.mark.parametrize(("name", "shares"), [("sparse", (0.055, 0.225)), ("dense", (0.15, 0.4))])
def test_scattered_patterns_have_their_shares(name, shares):
    cells = Grid(1, 256, name, "none").cells
    measured = ((cells == ILL).mean(), ((cells > 0) & (cells < ILL)).mean())
    assert measured == pytest.approx(shares, abs=0.006)


def test_interest_ranks_spirals_above_noise_a_checkerboard_and_a_short_loop():
    def settled(knobs):
        return after(600, grid_of(Grid(1, 144, "sparse", "none").cells, knobs)).lately

    board = ILL * (np.indices((144, 144)).sum(axis=0) % 2)
    noise = after(1, Grid(1, 144, "noise", "none"))
    noise.cells[:] = Grid(2, 144, "noise", "none").cells
    noise.paint(0, 0, 0, 1)
    spirals = settled((2, 3, 1))
    rivals = np.array(
        [noise.recent[-1], after(1, grid_of(board, (30, 1, 1))).recent[-1], settled((15, 6, 2))]
    )
    assert interest(spirals) > 0.7
    assert (interest(rivals) < 0.05).all()
    # The classic score prefers the noise and the flicker.
    assert (rivals[[0, 2], COMPLEXITY] > spirals[COMPLEXITY]).all()


def test_a_coherent_pattern_loses_its_interest_by_looping():
    grid = after(300, grid_of(Grid(1, 144, "sparse", "none").cells, (2, 3, 1)))
    frames = [after(1, grid).cells.copy() for _ in range(7)]
    assert interest(grid.recent[-1]) > 0.7
    for tick in range(0, 200, 10):
        grid.glimpses.take(frames[tick % 7])
    assert interest(after(1, grid).recent[-1]) == 0

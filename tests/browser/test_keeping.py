"""Saving, opening, sharing, rewinding and exporting, as a visitor does them."""

import csv

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from pylagoon import Run
from pylagoon.worlds import NAMES

COMMANDS = {
    "lagoon": ("feed", {"x": 8.125, "y": 5}),
    "automaton": ("paint", {"x": 0.5, "y": 0.25}),
    "survival": ("play", {"agent": 0, "action": "north"}),
}
SIZE = {"width": 360, "height": 420}


@pytest.fixture(scope="module")
def opened(new_tab):
    with new_tab(size=tuple(SIZE.values())) as tab:
        yield tab.open("capture&world=automaton&seed=0&size=48")


@pytest.fixture
def tab(opened):
    opened.page.set_viewport_size(SIZE)
    begin(opened, "automaton", size=48)
    return opened


def begin(tab, world, **values):
    script = "([world, values]) => pylagoon.app.begin(pylagoon.session.open(world, values))"
    tab.page.evaluate(script, [world, {"seed": 0, **values}])


def play(tab, world):
    """It ends in the middle of a generation, and of a PPO update."""
    begin(tab, world)
    tab.advance(20)
    if world in COMMANDS:
        name, args = COMMANDS[world]
        tab.send(name, **args)
    tab.advance(47)


def link_of(tab):
    tab.choose("Share a link")
    link = tab.page.get_by_role("textbox", name="Link").input_value()
    tab.button("Close").click()
    return link


@pytest.mark.parametrize("world", NAMES)
def test_a_run_goes_to_python_and_back_and_on_as_if_it_had_not_stopped(tab, world, tmp_path):
    play(tab, world)
    saved = tab.download("Save the run")
    assert saved.suggested_filename == f"{world}-seed0-tick67.npz"
    run = Run.load(saved.path())
    assert run.digest() == tab.digest()
    tab.advance(30)
    unbroken = tab.digest()

    begin(tab, "automaton", size=48)
    with tab.page.expect_file_chooser() as chooser:
        tab.choose("Open a file")
    chooser.value.set_files(saved.path())
    tab.wait_for_tick(67)
    tab.advance(30)
    assert tab.digest() == unbroken

    run.advance(5)
    run.save(tmp_path / "run.npz")
    tab.drop("run.npz", (tmp_path / "run.npz").read_bytes())
    tab.wait_for_tick(72)
    assert tab.digest() == run.digest()
    tab.choose("Share a link")
    expect(tab.page.get_by_role("dialog")).to_contain_text("between the browser and Python")
    expect(tab.button("Save the run")).to_be_visible()
    tab.button("Close").click()


def test_a_link_gives_the_same_digest_in_a_fresh_browser(tab, new_tab):
    with new_tab(size=(360, 240)) as fresh:
        for world in NAMES:
            play(tab, world)
            # After the first, only the part from # on differs, and the page does not load again.
            fresh.page.goto(link_of(tab).replace(f"?world={world}", "?capture"))
            fresh.page.evaluate("pylagoon.ready")
            fresh.button("Skip to end").click()
            fresh.wait_for_tick(67)
            expect(fresh.page.locator(".notice")).to_contain_text("exactly as it was shared")
            assert fresh.digest() == tab.digest()


def test_a_visitor_takes_over_a_replay_and_a_cut_link_changes_nothing(tab):
    tab.advance(10)
    untouched = tab.digest()
    begin(tab, "automaton", size=48)
    tab.advance(5)
    tab.send("shock")
    tab.advance(5)
    fragment, digest = link_of(tab).split("#")[1], tab.digest()
    tab.page.evaluate("fragment => { location.hash = fragment }", fragment[:-9])
    expect(tab.page.locator(".notice")).to_contain_text("cut short")
    assert tab.digest() == digest != untouched

    tab.page.evaluate("fragment => { location.hash = fragment }", fragment)
    tab.wait_for_tick(0)
    tab.advance(3)
    assert (tab.layout_faults(), tab.accessibility_faults()) == ([], [])
    tab.button("Take over").click()
    expect(tab.button("Take over")).to_be_hidden()
    tab.advance(7)
    assert tab.digest() == untouched


def test_a_foreign_file_is_refused_by_name_and_the_run_is_untouched(tab):
    tab.advance(3)
    digest = tab.digest()
    tab.drop("<b>holiday.jpg", b"\xff\xd8" * 999)
    expect(tab.page.locator(".notice")).to_contain_text("<b>holiday.jpg is not a pylagoon file")
    assert tab.digest() == digest


def test_rewinding_goes_back_and_forth_and_then_on_another_way(tab):
    digests = {}
    for tick in (50, 100, 110):
        tab.advance(tick - max(digests, default=0))
        digests[tick] = tab.digest()
    tab.choose("Rewind")
    slider = tab.page.get_by_role("slider", name="Moment")
    slider.press("Home")
    tab.wait_for_tick(0)
    assert (tab.layout_faults(), tab.accessibility_faults()) == ([], [])
    tab.button("Back to now").click()
    expect(slider).to_be_hidden()
    assert tab.digest() == digests[110]

    tab.page.keyboard.press("z")
    slider.press("ArrowLeft")
    slider.press("ArrowLeft")
    tab.button("Go on from here").click()
    expect(slider).to_be_hidden()
    assert tab.digest() == digests[50]
    tab.send("shock")
    tab.advance(50)
    assert tab.digest() != digests[100]
    assert tab.page.evaluate("pylagoon.app.timeline.moments.map(m => m.tick)") == [0, 50, 100]


def test_the_timeline_stays_bounded_and_still_reaches_the_start(tab):
    for _ in range(60):
        tab.page.evaluate("pylagoon.session.advance(5).then(() => pylagoon.app.timeline.keep())")
    tab.advance(5)
    digest = tab.digest()
    tab.choose("Rewind")
    tab.page.get_by_role("slider", name="Moment").press("Home")
    tab.wait_for_tick(0)
    tab.page.wait_for_function("pylagoon.app.timeline.moments.every(m => m.isPacked)")
    ticks = tab.page.evaluate("pylagoon.app.timeline.moments.map(m => m.tick)")
    assert (len(ticks), ticks[-1]) == (48, 305)
    tab.button("Back to now").click()
    tab.wait_for_tick(305)
    assert tab.digest() == digest


def test_the_metrics_and_the_picture_are_exported(tab):
    tab.advance(103)
    rows = list(csv.DictReader(tab.download("Metrics as CSV").path().read_text().splitlines()))
    assert {key: float(cell) if cell else None for key, cell in rows[-1].items()} == tab.metrics()
    with Image.open(tab.download("Picture as PNG").path()) as picture:
        assert (picture.format, picture.size) == ("PNG", tuple(SIZE.values()))
        assert ImageStat.Stat(picture.convert("L")).stddev[0] > 10


def test_a_dead_worker_is_noticed_and_the_run_goes_on_from_its_last_snapshot(tab):
    tab.advance(50)
    tab.advance(7)
    digest = tab.digest()
    (python,) = [worker for worker in tab.page.workers if worker.url.endswith("/worker.js")]
    python.evaluate("setTimeout(() => self.close(), 50)")
    with python.expect_event("close"):
        pass
    tab.button("Single step").click()
    expect(tab.page.get_by_role("alert")).to_contain_text("Python is not answering")
    tab.button("Go on from 0:05").click()
    expect(tab.page.locator(".notice")).to_contain_text("gone back to 0:05")
    tab.advance(7)
    assert tab.digest() == digest

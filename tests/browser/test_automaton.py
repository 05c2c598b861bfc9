"""The automaton's page, used as a visitor would use it."""

import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pylagoon import Run, link_to
from pylagoon.core.link import MOST_CHARACTERS

PHONE = (360, 640)
TABS = ("Agents", "Traces", "Model", "Hits", "Steer")

# The level of two seconds of sound while the grid is as in `frame`.
LOUDNESS = """async () => {
  const { AutomatonSound } = await import("./worlds/automaton/sound.js");
  const { masterBus } = await import("./ui/sound.js");
  const context = new OfflineAudioContext(1, 2 * 22050, 22050);
  new AutomatonSound(masterBus(context).input).hear(pylagoon.session.frame, 0);
  const samples = (await context.startRendering()).getChannelData(0);
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);
}"""


@pytest.fixture(scope="module")
def shared_tab(new_tab):
    with new_tab(size=PHONE, has_touch=True) as tab:
        yield tab.open("world=automaton&capture")


@pytest.fixture
def tab(shared_tab):
    shared_tab.page.evaluate("pylagoon.app.shell.panel.toggle(false)")
    shared_tab.start_over()
    return shared_tab


def picture(tab):
    tab.advance(0)
    shot = tab.page.screenshot(clip={"x": 0, "y": 140, "width": 360, "height": 360})
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), float)


def turn_to(tab, name):
    if not tab.page.locator(".panel").is_visible():
        tab.button("Learning panel").click()
    tab.button(name).click()
    tab.advance(0)


def cells_of(tab):
    return np.reshape(tab.page.evaluate("[...pylagoon.session.frame.cells]"), (144, 144))


def wipe(tab):
    tab.send("erase", x=0.5, y=0.5, radius=1)


def test_the_browser_and_cpython_agree(tab):
    run = Run("automaton", seed=tab.page.evaluate("pylagoon.session.description.seed"))
    run.advance(200)
    tab.advance(200)
    there = tab.metrics()
    here = {key: value for key, value in run.metrics().items() if value is not None}
    assert {key: there[key] for key in here} == pytest.approx(here, rel=1e-3, abs=1e-5)
    cells = tab.page.evaluate("[...pylagoon.session.frame.cells]")
    assert cells == run.world.grid.cells.ravel().tolist()


def test_the_pool_glows_where_there_is_life_and_moves(tab):
    tab.advance(150)
    first = picture(tab)
    tab.advance(3)
    assert np.abs(picture(tab) - first).mean() > 5
    wipe(tab)
    assert picture(tab).std(axis=(0, 1)).max() < 5 < 15 < first.std(axis=(0, 1)).max()


def test_a_tap_paints_the_cell_that_the_crisp_view_shows_there(tab):
    wipe(tab)
    tab.button("Crisp cells").click()
    tab.page.touchscreen.tap(90, 230)
    crisp = picture(tab)
    tab.button("Crisp cells").click()
    assert crisp[90, 90].sum() > 500 > 100 > crisp[270, 90].sum()
    cells = cells_of(tab)
    assert np.argwhere(cells).mean(axis=0) == pytest.approx([107.5, 35.5], abs=1)


def test_a_drag_with_the_eraser_clears_a_lane(tab):
    tab.button("Erase").click()
    tab.page.mouse.move(20, 320)
    tab.page.mouse.down()
    tab.page.mouse.move(340, 320, steps=2)
    tab.page.mouse.up()
    tab.advance(0)
    cells = cells_of(tab)
    assert not cells[65:79, 36:108].any()
    assert cells[:50].any()


def test_two_fingers_paint_a_line_each_and_a_cancelled_one_paints_no_more(tab):
    wipe(tab)
    tab.touch("touchStart", (60, 220), (60, 420))
    tab.touch("touchMove", (160, 220), (160, 420))
    tab.touch("touchCancel")
    tab.advance(0)
    cells = cells_of(tab)
    assert cells[[94, 49], 46:67].all()
    assert not cells[56:88].any()
    # The same pointers, were they still down, would draw on from there.
    stray = "id => picture.dispatchEvent(new PointerEvent('pointermove', {...id, clientX: 300}))"
    for finger in range(20):
        tab.page.evaluate(stray, {"pointerId": finger, "clientY": 220})
    tab.page.touchscreen.tap(300, 420)
    tab.advance(0)
    added = np.argwhere(cells_of(tab) != cells)
    assert np.abs(added - [49, 99]).max() <= 5


def test_ten_minutes_of_lively_painting_fit_in_a_link(tab):
    dabs = tab.page.evaluate(Path(__file__).with_name("restless_brush.js").read_text(), 10)
    run = Run("automaton", size=16, controller=False)
    for tick, place in dabs:
        run.advance(tick - run.tick)
        run.send("paint", **place)
    assert len(dabs) > 10_000
    assert len(link_to(run)) < 0.75 * MOST_CHARACTERS


def test_the_status_log_and_value_map_follow_the_decisions(tab):
    tab.advance(301)
    turn_to(tab, "Agents")
    status = tab.page.locator(".badge strong")
    expect(status).to_have_text(re.compile(r"(explorer|exploiter|flee: \w+,) (\w+[↑↓]|hold)"))
    expect(tab.page.locator(".log b").first).to_have_text(status.inner_text())
    expect(tab.page.get_by_text(f"knows {tab.metrics()['knows']}/64")).to_be_visible()
    expect(tab.page.locator(".squares .current")).to_have_count(1)


def test_a_rescue_is_announced_and_counted(tab):
    wipe(tab)
    tab.advance(11)
    expect(tab.page.locator(".notice")).to_have_text("Rescue 1, dead: sown afresh")
    expect(tab.page.locator(".badge")).to_contain_text("1 rescue")


def test_the_toolbar_shocks_resets_and_switches_the_controller_off(tab):
    tab.button("Controller").click()
    tab.button("Shock the rule").click()
    assert tab.metrics()["k1"] > 2
    tab.button("Reset the grid").click()
    tab.advance(50)
    assert [tab.metrics()[key] for key in ("k1", "decisions")] == [2, 0]
    expect(tab.page.locator(".badge strong")).to_have_text("controller off")


def test_the_twin_is_shown_beside_it_and_goes_its_own_way(tab):
    tab.button("Twin with no controller").click()
    tab.advance(200)
    expect(tab.page.get_by_text("No controller · 4/2/2")).to_be_visible()
    assert tab.metrics()["twin_interest"] not in (None, tab.metrics()["interest"])


def test_sliders_hits_and_forgetting(tab):
    tab.advance(400)
    turn_to(tab, "Steer")
    tab.page.get_by_role("slider", name="g", exact=True).press("End")
    assert tab.metrics()["g"] == 30
    tab.button("Forget what was learned").click()
    assert tab.metrics()["knows"] == 0
    turn_to(tab, "Hits")
    hit = tab.page.locator(".hits button").first
    rule = hit.inner_text().split()[0]
    hit.click()
    assert "{g}/{k1}/{k2}".format(**tab.metrics()) == rule


def test_every_page_fits_a_phone_and_is_accessible(tab):
    tab.advance(400)
    assert tab.layout_faults() == []
    for name in TABS:
        turn_to(tab, name)
        assert (tab.layout_faults(), tab.accessibility_faults()) == ([], []), name


def test_the_sound_is_quiet_and_falls_silent_with_the_grid(tab):
    tab.advance(151)  # just after a decision, so that no rescue comes in time
    assert 0.005 < tab.page.evaluate(LOUDNESS) < 0.1
    wipe(tab)
    tab.advance(1)
    tab.advance(1)
    assert tab.page.evaluate(LOUDNESS) < 0.0005


def test_the_picture_comes_back_after_a_lost_context(tab):
    tab.advance(150)
    before = picture(tab)
    tab.lose_and_regain_webgl()
    assert np.abs(picture(tab) - before).mean() < 0.5


def test_leaving_frees_the_renderer(tab):
    tab.send("set", twin=True)
    tab.advance(5)
    left = tab.page.evaluate("""() => {
      const { app } = pylagoon;
      app.view.dispose();
      const { memory, programs } = app.stage.renderer.info;
      const left = [memory.geometries, memory.textures, programs.length];
      app.view = new app.view.constructor(app);
      app.fit();
      return left;
    }""")
    assert left == [0, 0, 0]

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pylagoon import Run

SMALL = {"worlds": 8, "rollout": 8, "check_worlds": 2, "practice": 64, "episode_ticks": 50}
QUERY = "world=survival&capture&" + "&".join(f"{key}={value}" for key, value in SMALL.items())
STEP = 6


@pytest.fixture(scope="module")
def opened(new_tab):
    with new_tab(size=(360, 640), has_touch=True, device_scale_factor=0.5) as tab:
        yield tab.open(QUERY)


@pytest.fixture
def tab(opened):
    opened.page.evaluate("pylagoon.app.shell.panel.toggle(false)")
    opened.start_over()
    opened.advance(0)
    return opened


def frame(tab, field):
    return tab.page.evaluate("field => [...pylagoon.session.frame[field]]", field)


def pixel_of_first_agent(tab):
    place = frame(tab, "agent_places")[:2]
    seen = tab.page.evaluate("at => pylagoon.app.view.scene.camera.toPixels(...at)", place)
    return seen["x"], seen["y"]


def follow_first_agent(tab):
    tab.page.keyboard.press("n")
    tab.advance(0)


def test_the_browser_learns_as_cpython_does(tab):
    run = Run("survival", **SMALL)
    run.advance(10)
    tab.advance(10)
    shown = tab.metrics()
    assert shown["updates"] > 0
    for name, value in run.metrics().items():
        assert shown[name] == (value and pytest.approx(value, abs=1e-3)), name


def test_tapping_an_agent_shows_its_mind_and_every_page_is_usable(tab):
    follow_first_agent(tab)
    tab.page.touchscreen.tap(*pixel_of_first_agent(tab))
    panel = tab.page.get_by_role("complementary")
    expect(panel.get_by_role("heading", name="Ada")).to_be_visible()
    expect(panel.locator(".gauge", has_text="Retrieve")).to_contain_text("–")  # noqa: RUF001
    assert tab.accessibility_faults() == []
    tab.advance(30)
    for page, text in [("Story", "Ada was born"), ("PPO", "Entropy"), ("Progress", "Thirst")]:
        tab.button(page).click()
        expect(panel.get_by_text(text).filter(visible=True).first).to_be_visible()
        assert tab.layout_faults() == []
    tab.button("Teach").click()
    tab.button("Harsh").click()
    expect(tab.button("Harsh")).to_have_attribute("aria-pressed", "true")
    assert frame(tab, "animal_kinds").count(3) == 6


def test_the_tools_drop_things_where_the_finger_is(tab):
    follow_first_agent(tab)
    x, y = map(int, frame(tab, "agent_places")[:2])
    for tool in ("Drop berries", "Drop a wolf"):
        tab.button(tool).click()
        tab.page.touchscreen.tap(*pixel_of_first_agent(tab))
    tab.advance(0)
    assert frame(tab, "bushes")[64 * y + x] == 5
    assert (frame(tab, "animal_kinds")[0], frame(tab, "animal_places")[:2]) == (3, [x, y])


def test_an_agent_can_be_played_by_keys_and_by_touch(tab):
    x, y = frame(tab, "agent_places")[:2]
    tab.page.keyboard.press("ArrowDown")
    tab.advance(STEP)
    assert frame(tab, "agent_places")[:2] == [x, y + 1]
    assert tab.layout_faults() == []
    expect(tab.page.locator(".playing .gauge", has_text="Health")).to_contain_text("100")
    tab.button("North").tap()
    tab.advance(STEP // 2)
    assert frame(tab, "agent_places")[:2] == [x, y + 0.5]
    tab.button("Play an agent").click()
    expect(tab.button("North")).to_be_hidden()


def test_dragging_looks_around_and_changes_nothing(tab):
    before, (x, y) = tab.digest(), pixel_of_first_agent(tab)
    tab.page.mouse.move(180, 300)
    tab.page.mouse.down()
    tab.page.mouse.move(240, 300)
    tab.page.mouse.up()
    assert pixel_of_first_agent(tab) == pytest.approx((x + 60, y), abs=10)
    assert tab.digest() == before


def test_a_pinch_zooms_and_a_cancelled_one_leaves_taps_working(tab):
    def fingers(kind, *xs):
        tab.touch(kind, *((x, 300) for x in xs))

    def span():
        return tab.page.evaluate("pylagoon.app.view.scene.camera.span")

    tab.button("Drop a wolf").click()
    before, usual = tab.digest(), span()
    fingers("touchStart", 100, 260)
    fingers("touchMove", 140, 220)
    fingers("touchEnd")
    assert span() == pytest.approx(2 * usual)
    fingers("touchStart", 140, 220)
    fingers("touchMove", 100, 260)
    fingers("touchCancel")
    assert span() == pytest.approx(usual)
    assert tab.digest() == before
    tab.page.touchscreen.tap(*pixel_of_first_agent(tab))
    assert tab.digest() != before


@pytest.mark.parametrize("width", [700, 1024])
def test_the_caption_and_the_pad_keep_clear_of_the_panel(tab, width):
    tab.page.set_viewport_size({"width": width, "height": 500})
    tab.page.keyboard.press("p")
    tab.page.evaluate("pylagoon.app.shell.panel.toggle(true)")
    expect(tab.button("North")).to_be_visible()
    boxes = [tab.page.locator(part).bounding_box() for part in (".caption", ".playing", ".panel")]
    tab.page.set_viewport_size({"width": 360, "height": 640})
    assert all(box["x"] + box["width"] <= boxes[-1]["x"] for box in boxes[:-1])


def test_the_sound_is_audible_and_quiet(tab):
    peak = tab.page.evaluate("""async () => {
        const { SurvivalSound } = await import("./worlds/survival/sound.js");
        const context = new OfflineAudioContext(1, 44100, 22050);
        const { description, frame } = pylagoon.session;
        const voice = new SurvivalSound(context.destination, description.scenery);
        voice.hear(frame, 0, { night: 0, snow: 0 });
        const samples = (await context.startRendering()).getChannelData(0);
        return samples.reduce((peak, sample) => Math.max(peak, sample), 0);
    }""")
    assert 0.05 < peak < 0.4


def test_the_picture_comes_back_after_a_lost_context_and_the_run_goes_on(tab):
    def picture():
        tab.advance(0)
        shot = tab.page.screenshot(clip={"x": 0, "y": 140, "width": 360, "height": 300})
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), float)

    tab.advance(STEP)
    before = picture()
    tab.lose_and_regain_webgl()
    assert np.abs(picture() - before).mean() < 0.1 < 10 < before.std(axis=(0, 1)).min()
    tab.advance(10 * STEP)
    assert np.abs(picture() - before).mean() > 1


def test_leaving_gives_back_the_renderer(tab):
    left = tab.page.evaluate("""() => {
        const { view, stage: { renderer } } = pylagoon.app;
        view.dispose();
        pylagoon.app.view = null;
        const { geometries } = renderer.info.memory;
        return [geometries, renderer.shadowMap.enabled];
    }""")
    assert left == [0, False]

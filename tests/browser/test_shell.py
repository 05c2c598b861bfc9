"""Time, layout, sound and access: what every world shares, seen through the lagoon."""

import pytest
from playwright.sync_api import expect

SIZES = [(360, 640), (844, 390), (1440, 900)]

# Counts the frames that are drawn.
WATCH = """() => {
    const { view } = pylagoon;
    const draw = view.draw.bind(view);
    window.draws = 0;
    view.draw = (...args) => { window.draws++; draw(...args); };
}"""
DISPLAY_FRAMES = """async () => {
    for (let frame = 0; frame < 12; frame++) await new Promise(requestAnimationFrame);
    await pylagoon.metrics();
}"""


@pytest.fixture(scope="module")
def opened(new_tab):
    with new_tab(size=(360, 240), reduced_motion="reduce", has_touch=True) as tab:
        tab.open("seed=0&swims=16").page.evaluate(WATCH)
        assert tab.page.evaluate("pylagoon.session.paused")
        tab.page.set_viewport_size({"width": 360, "height": 640})
        assert (tab.accessibility_faults(), tab.layout_faults()) == ([], [])
        tab.button("Dive in").click()
        yield tab


@pytest.fixture
def tab(opened):
    opened.page.evaluate("pylagoon.session.paused = true; pylagoon.session.speed = 1")
    opened.page.evaluate("pylagoon.app.shell.panel.toggle(false)")
    opened.page.set_viewport_size({"width": 360, "height": 240})
    opened.start_over()
    return opened


def wait_for_tick(tab, tick):
    tab.page.wait_for_function("tick => pylagoon.session.frame.tick >= tick", arg=tick)


def test_paused_it_repaints_only_on_demand(tab):
    tab.page.evaluate(DISPLAY_FRAMES)
    draws = tab.page.evaluate("draws")
    tab.page.evaluate(DISPLAY_FRAMES)
    assert (tab.page.evaluate("draws"), tab.metrics()["tick"]) == (draws, 0)
    tab.button("Single step").click()
    tab.page.keyboard.press(".")
    tab.page.wait_for_function("count => draws > count", arg=draws)
    assert tab.metrics()["tick"] == 2


def test_space_plays_and_pauses_and_the_run_is_the_same_at_any_speed_or_window(tab):
    tab.button("Rain").click()
    tab.page.keyboard.press("Space")
    wait_for_tick(tab, 10)
    for label, speed in (("1", 2), ("2", 4), ("4", 10), ("10", float("inf"))):
        tab.button(f"Speed: {label}\N{MULTIPLICATION SIGN}").click()
        assert tab.page.evaluate("pylagoon.session.speed") == speed
    tab.page.set_viewport_size({"width": 240, "height": 400})
    wait_for_tick(tab, 300)
    tab.page.keyboard.press("x")
    assert tab.page.evaluate("pylagoon.session.speed") == 1
    tab.page.keyboard.press("Space")
    tab.page.evaluate(DISPLAY_FRAMES)
    ticks, digest = tab.metrics()["tick"], tab.digest()
    tab.page.set_viewport_size({"width": 500, "height": 200})
    tab.start_over()
    tab.send("set", weather="rain")
    tab.advance(ticks)
    assert tab.digest() == digest


def test_a_passing_mouse_stirs_a_running_lagoon(tab):
    tab.page.evaluate("""() => {
        const { session } = pylagoon;
        const send = session.send.bind(session);
        window.strokes = [];
        session.send = (name, args) => send(name, args).then(() => strokes.push({name, ...args}));
    }""")
    tab.page.keyboard.press("Space")
    for x in (150, 300):
        tab.page.mouse.move(x, 100)
        wait_for_tick(tab, tab.metrics()["tick"] + 5)
    tab.page.wait_for_function("strokes.some(({name, vx}) => name === 'stir' && vx > 0)")


def clock_ticks(tab, times, rest_at=None):
    return tab.page.evaluate(
        """async ([times, restAt]) => {
            const clock = new (await import("./runtime/clock.js")).Clock();
            let delivered = 0;
            return times.map((time) => {
                if (time === restAt) clock.rest();
                clock.advance(time, 30, delivered);
                delivered = Math.max(delivered, clock.wantedTick);
                return clock.tick;
            });
        }""",
        [times, rest_at],
    )


@pytest.mark.parametrize("hertz", [30, 60, 144])
def test_time_passes_evenly_and_alike_at_any_display_rate(tab, hertz):
    times = [frame / hertz for frame in range(2 * hertz + 1)]
    assert clock_ticks(tab, times) == pytest.approx([30 * time for time in times])


def test_coming_back_to_a_tab_causes_no_catch_up(tab):
    assert clock_ticks(tab, [0, 1 / 30, 600, 600 + 1 / 30], 600) == pytest.approx([0, 1, 1, 2])


def test_a_hidden_tab_does_no_work_even_at_top_speed(tab):
    tab.page.evaluate("pylagoon.session.speed = Infinity; pylagoon.session.paused = false")
    wait_for_tick(tab, 30)
    ticks = tab.page.evaluate("""async () => {
        // What a browser does for a hidden tab, which a headless one never has.
        const request = window.requestAnimationFrame;
        const waiting = await new Promise((resolve) => { window.requestAnimationFrame = resolve; });
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        const ticks = [];
        for (let look = 0; look < 4; look++) ticks.push((await pylagoon.metrics()).tick);
        delete document.hidden;
        window.requestAnimationFrame = request;
        requestAnimationFrame(waiting);
        return ticks;
    }""")
    assert len(set(ticks)) == 1
    wait_for_tick(tab, ticks[0] + 30)


def test_frames_blend_between_ticks_and_angles_take_the_short_way(tab):
    blended = tab.page.evaluate("""async () => {
        const { Frames } = await import("./runtime/frames.js");
        const fields = ["linear", "angle", "step"].map((blend, index) => {
            return { name: blend, dtype: "float32", shape: [1], blend, offset: 4 * index };
        });
        const frames = new Frames(fields);
        frames.add(0, Float32Array.of(0, 3, 1).buffer);
        frames.add(2, Float32Array.of(8, 4 - 2 * Math.PI, 5).buffer);
        const { linear, angle, step } = frames.at(0.5);
        return [linear[0], angle[0], step[0]];
    }""")
    assert blended == pytest.approx([2, 3.25, 5])


def test_quality_falls_while_frames_are_slow_and_returns_when_they_are_quick(tab):
    digest = tab.digest()
    qualities = tab.page.evaluate("""() => {
        const { stage } = pylagoon.app;
        let time = 0;
        return [[0.02, 20000], [0.05, 2.5], [0.02, 20000]].map(([frame, seconds]) => {
            stage.holdFrameRate(null);
            for (const end = time + seconds; time < end; time += frame) stage.holdFrameRate(time);
            return stage.canvas.width / stage.width;
        });
    }""")
    assert qualities == pytest.approx([1, 0.6, 1])
    assert tab.digest() == digest


def test_sound_starts_only_on_the_gesture_that_asks_for_it(tab):
    state = "pylagoon.app.sound.context?.state"
    tab.page.keyboard.press("Space")
    assert tab.page.evaluate(state) is None
    tab.page.keyboard.press("s")
    tab.page.evaluate("""() => {
        const { context, bus } = pylagoon.app.sound;
        window.meter = bus.output.connect(new AnalyserNode(context));
    }""")
    tab.page.wait_for_function("""() => {
        const samples = new Float32Array(meter.fftSize);
        meter.getFloatTimeDomainData(samples);
        return Math.max(...samples) > 0.01;
    }""")
    tab.button("Turn sound off").click()
    tab.page.wait_for_function(f"{state} === 'suspended'")


@pytest.mark.parametrize("size", SIZES)
def test_every_view_fits_and_is_accessible(tab, size):
    page = tab.page
    tab.advance(280)
    digest = tab.digest()
    page.set_viewport_size({"width": size[0], "height": size[1]})
    assert (tab.layout_faults(), tab.accessibility_faults()) == ([], [])
    page.keyboard.press("?")
    assert tab.accessibility_faults() == []
    page.keyboard.press("Escape")
    page.keyboard.press("l")
    for button in page.locator(".tabs button").all():
        button.dispatch_event("click")
        page.evaluate("async () => pylagoon.app.shell.report(await pylagoon.session.report())")
        assert (tab.layout_faults(), tab.accessibility_faults()) == ([], [])
    assert tab.digest() == digest


def test_a_finger_scrolls_the_panel(tab):
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.page.keyboard.press("l")
    tab.button("Teach").tap()
    expect(tab.page.get_by_role("heading", name="What counts")).to_be_visible()
    for kind, y in [("touchStart", 600), ("touchMove", 540), ("touchMove", 450)]:
        tab.touch(kind, (16, y))
    tab.touch("touchEnd")
    tab.page.wait_for_function("document.querySelector('.panel-body').scrollTop > 50")

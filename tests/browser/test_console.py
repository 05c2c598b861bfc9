"""The Python console in the page."""

import io
import zipfile

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def opened(new_tab):
    with new_tab(size=(360, 640)) as tab:
        yield tab.open("capture&swims=8")


@pytest.fixture
def tab(opened):
    opened.page.evaluate("pylagoon.app.shell.panel.toggle(false)")
    opened.start_over()
    opened.choose("Python console")
    return opened


def output(tab):
    return tab.page.get_by_role("log", name="Output")


def enter(tab, source):
    expect(tab.button("Run")).to_be_visible()
    code = tab.page.get_by_role("textbox", name="Python code")
    code.fill(source)
    code.press("Shift+Enter")


def share_text(tab):
    tab.button("Close the panel").click()
    tab.choose("Share a link")
    text = tab.page.get_by_role("dialog").inner_text()
    assert tab.accessibility_faults() == []
    tab.button("Close").click()
    return text


def test_reading_and_failing_leave_the_run_and_its_link_alone(tab):
    tab.advance(45)
    tab.button("Read the weights").click()
    expect(output(tab)).to_contain_text("Far scent     turn")
    enter(tab, "print('<b>', np.random.default_rng(1).integers(9, 10))\n1 / 0")
    expect(output(tab)).to_contain_text("<b> 9")
    expect(output(tab)).to_contain_text("ZeroDivisionError")
    assert (tab.layout_faults(), tab.accessibility_faults()) == ([], [])
    assert "The link plays this run again" in share_text(tab)


def test_a_schedule_feeds_and_the_link_says_that_it_cannot_replay_that(tab):
    tab.button("Feed on a schedule").click()
    expect(output(tab)).to_contain_text("Code has changed this run")
    tab.advance(125)
    enter(tab, "[(entry.tick, entry.name) for entry in run.log]")
    expect(output(tab)).to_contain_text("[(60, 'feed'), (120, 'feed')]")
    assert "a link cannot replay it" in share_text(tab)


def test_a_score_that_fails_later_shows_its_traceback_and_the_world_goes_on(tab):
    tab.advance(40)
    enter(tab, "kept = 'my' + 'name'\nrun.world.trainer.score = lambda *terms: misspelt")
    expect(tab.button("Run")).to_be_visible()
    tab.page.evaluate("pylagoon.advance(10).catch(() => {})")
    expect(output(tab)).to_contain_text("NameError: name 'misspelt'")
    expect(tab.page.locator(".notice")).to_contain_text("gone back to 0:01")
    tab.advance(10)
    assert (tab.metrics()["tick"], tab.metrics()["generation"]) == (50, 1)
    enter(tab, "kept")
    expect(output(tab)).to_contain_text("'myname'")


def test_a_dropped_wheel_waits_for_the_visitor_and_micropip_installs_it(tab):
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as file:
        file.writestr("mine.py", "import numpy\nANSWER = f'answer {numpy.add(40, 2)}'")
        metadata = "Metadata-Version: 2.1\nName: mine\nVersion: 1\nRequires-Dist: numpy\n"
        file.writestr("mine-1.dist-info/METADATA", metadata)
        file.writestr("mine-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    tab.drop("mine-1-py3-none-any.whl", wheel.getvalue())
    expect(output(tab)).not_to_contain_text("micropip")
    tab.button("Run").click()
    enter(tab, "import mine\nmine.ANSWER")
    expect(output(tab)).to_contain_text("answer 42")


def test_an_endless_loop_is_stopped_and_the_run_is_as_it_was_before(tab):
    tab.advance(12)
    digest = tab.digest()
    enter(tab, "while True: run.send('feed', x=8, y=5); print('again')")
    tab.button("Stop and go back").click()
    expect(tab.page.locator(".notice")).to_contain_text("gone back to 0:00")
    assert tab.digest() == digest

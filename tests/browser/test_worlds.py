"""Moving between worlds."""

import re

from playwright.sync_api import expect

from pylagoon import Run
from pylagoon.worlds import NAMES


def test_the_switcher_visits_every_world_on_one_python(new_tab):
    with new_tab(size=(860, 200)) as tab:
        tab.open("capture&world=lagoon")
        first = tab.digest()
        for world in sorted(NAMES, key="lagoon".__eq__):
            tab.page.get_by_role("navigation").get_by_role("button", name=world.title()).click()
            expect(tab.page).to_have_url(re.compile(f"world={world}"))
            assert tab.metrics()["tick"] == 0
            assert tab.layout_faults() == []
        # The others pack snapshots, and come and go.
        pythons = [worker for worker in tab.page.workers if worker.url.endswith("/worker.js")]
        assert (tab.digest(), len(pythons)) == (first, 1)


def test_a_world_leaves_no_label_or_listener_behind_and_never_listens_twice(new_tab):
    def commands_from_a_tap():
        tab.page.mouse.click(160, 150)
        return len(Run.load(tab.download("Save the run").path()).log)

    with new_tab(size=(320, 420)) as tab:
        tab.open("capture&world=automaton&size=16")
        tab.start_over()
        assert commands_from_a_tap() == 1
        expect(tab.page.locator(".pane-label")).to_have_count(2)
        tab.page.evaluate("pylagoon.app.visit('lagoon')")
        expect(tab.page.locator(".pane-label")).to_have_count(0)
        assert commands_from_a_tap() == 1
        # The brush's command would have been refused.
        expect(tab.page.locator(".notice")).to_be_empty()

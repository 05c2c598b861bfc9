"""Moving between worlds."""

import re

from playwright.sync_api import expect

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
        assert (tab.digest(), len(tab.page.workers)) == (first, 1)

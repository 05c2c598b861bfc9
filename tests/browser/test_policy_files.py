"""Policies that were trained elsewhere, dropped on the page."""

import pytest
from playwright.sync_api import expect

from pylagoon import Run
from pylagoon.worlds.survival.learning import policyfile

SMALL = {"worlds": 8, "rollout": 8, "check_worlds": 2, "practice": 64}


@pytest.fixture(scope="module")
def tab(new_tab):
    with new_tab(size=(360, 420), device_scale_factor=0.5) as tab:
        yield tab.open("capture&world=automaton&size=48")


def begin(tab, world, **values):
    script = "([world, values]) => pylagoon.app.begin(pylagoon.session.open(world, values))"
    tab.page.evaluate(script, [world, values])


def play(tab, policy):
    tab.drop(policy.name, policy.read_bytes())
    expect(tab.page.get_by_text("Your policy plays")).to_be_visible()


def places(tab):
    return tab.page.evaluate("[...pylagoon.session.frame.agent_places]")


def first_mind(tab):
    tab.page.evaluate("pylagoon.session.focus = 0")
    return tab.page.evaluate("pylagoon.session.report()")["details"]["agent"]


def test_a_policy_dropped_on_another_world_plays_in_survival(tab, sleeper):
    begin(tab, "automaton", size=48)
    play(tab, sleeper)
    expect(tab.page.locator(".notice")).to_contain_text("Your policy now plays")
    tab.page.wait_for_url("**world=survival**")
    homes = places(tab)
    tab.advance(24)
    assert places(tab) == homes
    assert max(first_mind(tab)["chances"]) == pytest.approx(1)


@pytest.mark.parametrize("observation", ["compact", "full"])
def test_the_page_judges_with_a_dropped_policy_as_cpython_does(
    tab, untrained, observation, tmp_path
):
    policy = tmp_path / "policy.npz"
    policyfile.write(untrained(observation), policy)
    run = Run("survival", **SMALL)
    begin(tab, "survival", **SMALL)
    run.advance(6)
    tab.advance(6)
    own_value = first_mind(tab)["value"]
    run.adopt(policy)
    play(tab, policy)
    assert first_mind(tab)["value"] != pytest.approx(own_value, abs=1e-4)
    run.advance(24)
    tab.advance(24)
    shown, expected = first_mind(tab), run.world.report(0)["agent"]
    for name in ("x", "y", "chances", "value"):
        assert shown[name] == pytest.approx(expected[name], abs=1e-4)


def test_an_unfit_policy_leaves_the_world_as_it_was(tab, untrained, tmp_path):
    broken = untrained("compact")
    broken.weights["weights"][0] = float("nan")
    policyfile.write(broken, tmp_path / "broken.npz")
    begin(tab, "automaton", size=48)
    before = tab.digest()
    tab.drop("broken.npz", (tmp_path / "broken.npz").read_bytes())
    expect(tab.page.locator(".notice")).to_contain_text("broken.npz holds no fit policy")
    assert tab.digest() == before

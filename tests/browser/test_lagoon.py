"""Each thing that a visitor can do to the lagoon, and its effect on the world."""

import math
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

SPECIES = ["manta", "eagle_ray", "stingray", "moon_jelly", "nettle"]


@pytest.fixture(scope="module")
def opened(new_tab):
    with new_tab(size=(720, 450), has_touch=True) as tab:
        yield tab.open("capture&seed=3&swims=16&fish=26&check_pairs=8")


@pytest.fixture
def tab(opened):
    opened.page.evaluate("pylagoon.app.shell.panel.toggle(false)")
    opened.start_over()
    return opened


def field(tab, name):
    return tab.page.evaluate("name => [...pylagoon.session.frame[name]]", name)


def place_of(tab, slot):
    return field(tab, "x")[slot], field(tab, "y")[slot]


def pixel(tab, x, y):
    point = tab.page.evaluate("([x, y]) => pylagoon.view.scene.toScreen(x, y)", [x, y])
    return point["x"], point["y"]


def open_water(tab):
    """The one of a few deep places that is furthest from every creature."""
    creatures = list(zip(field(tab, "x"), field(tab, "y"), strict=True))
    places = [(x, y) for x in range(8, 14) for y in range(3, 6)]
    return max(places, key=lambda place: min(math.dist(place, other) for other in creatures))


def plankton_at(tab, x, y):
    return field(tab, "plankton")[int(y / 0.165) * 97 + int(x / 0.165)] / 255


def drag(tab, start, end, steps=4):
    mouse = tab.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=steps)
    mouse.up()


def species_button(tab, label):
    return tab.page.get_by_role("button", name=re.compile(f"^{label}: "))


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def picture(tab):
    read = "pylagoon.advance(0).then(() => document.getElementById('picture').toDataURL())"
    return tab.page.evaluate(read)


def open_page(tab, name):
    tab.page.keyboard.press("l")
    tab.button(name).click()


def test_a_tap_feeds_the_water_and_not_the_land(tab):
    place, blooms = open_water(tab), tab.metrics()["blooms"]
    tab.page.touchscreen.tap(*pixel(tab, 1, 7.5))
    assert tab.metrics()["blooms"] == blooms
    tab.page.touchscreen.tap(*pixel(tab, *place))
    assert tab.metrics()["blooms"] == blooms + 1
    assert plankton_at(tab, *place) > 0.8


def test_the_keyboard_moves_a_ring_and_feeds_there(tab):
    for key in ["ArrowRight"] * 3 + ["ArrowDown"] * 2 + ["f"]:
        tab.page.keyboard.press(key)
    tab.advance(0)
    place = tab.page.evaluate(
        "([x, y]) => pylagoon.view.scene.toWorld(x, y)", middle(tab.page.locator(".cursor"))
    )
    assert place["x"] > 10
    assert place["y"] < 4
    assert plankton_at(tab, place["x"], place["y"]) > 0.8


def test_a_sweep_scatters_fish_and_does_not_feed(tab):
    tab.advance(2)
    panics, blooms = field(tab, "fish_panic"), tab.metrics()["blooms"]
    calmest = panics.index(min(panics))
    place = [field(tab, f"fish_{axis}")[calmest] for axis in "xy"]
    tab.start_over()
    drag(tab, pixel(tab, *open_water(tab)), pixel(tab, *place), steps=1)
    tab.advance(2)
    assert field(tab, "fish_panic")[calmest] > 0.9 > 0.3 > panics[calmest]
    assert tab.metrics()["blooms"] == blooms


@pytest.mark.parametrize(("slot", "name"), [(0, "Manta"), (5, "Stingray"), (10, "Sea nettle")])
def test_a_touched_creature_shows_its_name_and_takes_fright(tab, slot, name):
    speed = field(tab, "speed")[slot]
    tab.page.touchscreen.tap(*pixel(tab, *place_of(tab, slot)))
    expect(tab.page.locator(".tag")).to_have_text(name)
    tab.advance(24)
    assert field(tab, "fright")[slot] > 0
    assert field(tab, "speed")[slot] > 1.8 * speed


def test_a_dragged_creature_follows_the_pointer(tab):
    start, goal = place_of(tab, 0), open_water(tab)
    drag(tab, pixel(tab, *start), pixel(tab, *goal))
    tab.advance(55)
    assert field(tab, "led")[0] > 0
    assert math.dist(place_of(tab, 0), goal) < math.dist(start, goal) - 0.5


def test_two_fingers_each_feed_and_a_cancelled_one_does_not(tab):
    blooms = tab.metrics()["blooms"]
    x, y = pixel(tab, *open_water(tab))
    for ending, fed in (("touchCancel", 0), ("touchEnd", 2)):
        tab.touch("touchStart", (x - 12, y), (x + 12, y))
        tab.touch(ending)
        tab.advance(0)
        assert tab.metrics()["blooms"] == blooms + fed


def test_a_species_button_adds_on_a_tap_and_removes_on_a_long_press(tab):
    button = species_button(tab, "Eagle ray")
    button.tap()
    expect(button).to_have_text("4")
    button.focus()
    tab.page.keyboard.press("Enter")
    expect(button).to_have_text("5")
    tab.page.mouse.move(*middle(button))
    tab.page.mouse.down()
    expect(button).to_have_text("4")
    tab.page.mouse.up()
    assert tab.metrics()["eagle_ray_count"] == 4


def test_a_drag_places_a_creature_and_unsuitable_water_says_why(tab):
    place = open_water(tab)
    drag(tab, middle(species_button(tab, "Stingray")), pixel(tab, *place), steps=1)
    expect(tab.page.locator(".notice")).to_contain_text("Too deep")
    drag(tab, middle(species_button(tab, "Manta")), pixel(tab, *place), steps=1)
    assert [tab.metrics()[f"{name}_count"] for name in ("manta", "stingray")] == [3, 2]
    assert place_of(tab, 12) == pytest.approx(place, abs=0.05)


def test_number_keys_add_and_with_shift_remove(tab):
    def census():
        metrics = tab.metrics()
        return [metrics[f"{name}_count"] for name in SPECIES]

    for number in "122333444455555":
        tab.page.keyboard.press(number)
    assert census() == [3, 5, 5, 7, 7]
    for number in "12345":
        tab.page.keyboard.press(f"Shift+Digit{number}")
    assert census() == [2, 4, 4, 6, 6]


@pytest.mark.parametrize("call", ["send('feed', [8, 5])", "send('fed')", "advance(-1)"])
def test_a_scripts_bad_call_is_refused_and_the_run_is_untouched(tab, call):
    digest = tab.digest()
    assert (
        tab.page.evaluate(f"pylagoon.{call}.catch((error) => error.constructor.name)") == "Refusal"
    )
    assert tab.digest() == digest


def test_keys_and_buttons_change_the_weather(tab):
    weathers = {"r": "rain", "u": "current", "W": "whirlpool", "c": "calm"}
    for key, weather in weathers.items():
        tab.page.keyboard.press(key)
        assert tab.settings()["weather"] == weather
    tab.button("Whirlpool").click()
    expect(tab.button("Whirlpool")).to_have_attribute("aria-pressed", "true")
    tab.advance(90)
    assert field(tab, "weather") == pytest.approx([0, 0, 0, 1])


def test_keys_open_the_panel_and_help_and_hide_the_controls(tab):
    page = tab.page
    for key, shown in (("l", page.get_by_role("complementary")), ("?", page.get_by_role("dialog"))):
        page.keyboard.press(key)
        expect(shown).to_be_visible()
        page.keyboard.press(key)
        expect(shown).to_be_hidden()
    page.keyboard.press("h")
    expect(tab.button("Rain")).to_be_hidden()
    tab.button("Show the controls").click()
    expect(tab.button("Rain")).to_be_visible()


def test_start_over_repeats_the_run_and_a_new_lagoon_does_not(tab):
    first = tab.digest()
    tab.advance(10)
    tab.button("More").click()
    tab.button("Start over").click()
    assert tab.digest() == first
    tab.button("More").click()
    tab.button("New lagoon").click()
    expect(tab.page).not_to_have_url(re.compile(r"seed=3\b"))
    assert tab.digest() != first
    tab.open("capture&seed=3&swims=16&fish=26&check_pairs=8")
    assert tab.digest() == first


@pytest.mark.parametrize(
    ("page", "label"),
    [("Habits", "imagined swims"), ("Proof", "ghosts"), ("Model", "Lay the forecast")],
)
def test_a_layer_changes_the_picture_and_not_the_run(tab, page, label):
    tab.advance(165)
    open_page(tab, page)
    before, digest = picture(tab), tab.digest()
    tab.page.get_by_label(label).click()
    assert picture(tab) != before
    tab.page.get_by_label(label).click()
    assert (picture(tab), tab.digest()) == (before, digest)


def test_the_panel_and_badge_show_the_runs_own_figures(tab):
    open_page(tab, "Proof")
    tab.advance(900)
    metrics = tab.metrics()
    expect(tab.page.locator(".badge")).to_contain_text(f"Eating {metrics['ratio']:.2f}")
    expect(tab.page.locator(".badge")).to_contain_text(f"{metrics['ratio_low']:.2f} to")
    score = tab.page.get_by_role("row", name="Plankton")
    expect(score).to_contain_text(f"{metrics['eaten']:.1f}{metrics['twin_eaten']:.1f}")
    expect(tab.page.get_by_role("row", name="Manta")).to_contain_text(
        f"{metrics['manta_sigma']:.2f}"
    )
    expect(tab.page.locator(".chart canvas:visible")).to_have_count(1)


def test_the_badge_is_too_early_while_its_interval_holds_one(tab):
    tab.send("set", food_reward=0, sting_cost=0, effort_cost=0, edge_cost=0)
    tab.advance(90)
    expect(tab.page.locator(".badge")).to_contain_text("Too early to tell")


def test_the_inspector_studies_a_touched_ray_without_frightening_it(tab):
    tab.advance(100)
    open_page(tab, "Inspect")
    expect(tab.page.get_by_role("heading", name="Manta 1")).to_be_visible()
    before = picture(tab)
    tab.page.touchscreen.tap(*pixel(tab, *place_of(tab, 5)))
    expect(tab.page.get_by_role("heading", name="Stingray 6")).to_be_visible()
    assert picture(tab) != before
    assert not any(field(tab, "fright"))
    urge = tab.page.evaluate("pylagoon.session.report()")["details"]["ray"]["senses"][-1]
    expect(tab.page.get_by_role("row", name="Urge")).to_contain_text(f"{urge['push']:.2f}")
    tab.button("Next ray").click()
    expect(tab.page.get_by_role("heading", name="Stingray 7")).to_be_visible()


def test_a_teachers_controls_work_without_a_reset(tab):
    tab.advance(100)
    open_page(tab, "Teach")
    ends = {"Food reward": 4, "Sting cost": 20, "Effort cost": 1, "Edge cost": 4, "Horizon": 40}
    for label in ends:
        tab.page.get_by_role("slider", name=label).press("End")
    tab.page.get_by_role("slider", name="Swims").press("Home")
    tab.button("Fixed").click()
    tab.button("Classic").click()
    tab.button("Model").click()
    tab.button("Exact").click()
    wanted = {label.lower().replace(" ", "_"): end for label, end in ends.items()}
    wanted |= {"swims": 2, "exploration": "fixed", "habit": "classic", "world_model": "exact"}
    assert wanted.items() <= tab.settings().items()
    assert tab.metrics()["generation"] == 2
    tab.button("Teach").click()
    tab.button("Put the habits back to zero").click()
    assert (tab.metrics()["generation"], tab.metrics()["tick"]) == (0, 100)


def test_the_picture_takes_under_30_draw_calls_when_crowded(tab):
    for species in SPECIES * 12:
        tab.page.evaluate("species => pylagoon.session.send('add', {species})", species)
    tab.send("set", weather="rain")
    tab.advance(250)
    tab.advance(0)
    assert 0 < tab.page.evaluate("pylagoon.app.stage.renderer.info.render.calls") < 30


def test_a_lost_context_brings_the_same_picture_back_and_the_run_goes_on(tab):
    before = picture(tab)
    tab.lose_and_regain_webgl()
    assert picture(tab) == before
    tab.advance(5)
    assert picture(tab) != before


def test_the_sound_is_audible_follows_the_world_and_never_clips(tab):
    listen = Path(__file__).with_name("listen.js").read_text()
    tab.advance(1)
    calm = tab.page.evaluate(listen, "calm")
    assert 0.01 < calm["loudness"] < calm["peak"] < 0.5
    for event in ("rain", "grazing", "sting"):
        assert tab.page.evaluate(listen, event)["loudness"] > 1.05 * calm["loudness"], event
    assert tab.page.evaluate(listen, "everything")["peak"] < 0.9

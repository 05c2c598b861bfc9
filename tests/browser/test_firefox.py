"""Firefox, which has WebGL 2 only with a display: `make test-platforms` gives it one."""

import io
import shutil

import pytest
from PIL import Image, ImageStat
from selenium import webdriver
from selenium.webdriver.common.by import By

from pylagoon.worlds import NAMES

pytestmark = pytest.mark.platforms

NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


@pytest.fixture(scope="module")
def firefox():
    driver = shutil.which("geckodriver")
    assert driver, "geckodriver is not on the PATH"
    options = webdriver.FirefoxOptions()
    options.set_preference("network.dns.disabled", True)  # so that it calls on no other host
    options.set_preference("webgl.force-enabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(520, 560)
        firefox.set_script_timeout(300)
        yield firefox


def evaluate(firefox, expression):
    return firefox.execute_script(f"return {expression}")


@pytest.mark.parametrize("world", NAMES)
def test_a_world_is_played_and_its_link_gives_the_same_digest_in_chromium(
    firefox, world, site_url, new_tab
):
    firefox.get(f"{site_url}?capture&world={world}&seed=8")
    firefox.execute_script(NOTE_ERRORS)
    evaluate(firefox, "pylagoon.advance(30)")
    picture = firefox.find_element(By.ID, "picture")
    picture.click()
    evaluate(firefox, "pylagoon.advance(200)")
    with Image.open(io.BytesIO(picture.screenshot_as_png)) as seen:
        assert ImageStat.Stat(seen.convert("L")).stddev[0] > 10
    link = evaluate(firefox, f"pylagoon.session.python.ask('link', ['{site_url}'])")["result"]
    assert evaluate(firefox, "errors") == []

    with new_tab(size=(320, 200)) as tab:
        tab.open(f"capture#{link.split('#')[1]}")
        tab.advance(230)
        assert tab.digest() == evaluate(firefox, "pylagoon.digest()")

"""The recorder's side of web/film/studio.js."""

import sys
from pathlib import Path

from playwright.sync_api import Browser, ConsoleMessage, JSHandle

from tools.film.order import Order, read_script

JPEG_QUALITY = 95
_CREATE = """async (order) => {
    await pylagoon.ready;
    const { Studio } = await import(new URL("film/studio.js", document.baseURI));
    return new Studio(pylagoon.app, order);
}"""


class Studio:
    """A page with a film's script in it, ready for its first frame."""

    def __init__(self, browser: Browser, site_url: str, order: Order) -> None:
        width, height = order.size
        self._page = browser.new_page(viewport={"width": width, "height": height}, locale="en-GB")
        self._page.set_default_timeout(0)  # a slow computer only takes longer
        self._page.on("console", _pass_on)
        # The script opens its own run, so the page starts on the world that is quickest to draw.
        self._page.goto(f"{site_url}?capture&world=automaton")
        script = {"name": order.script.name, "source": read_script(order.script)}
        given = self._as_file(order.given) if isinstance(order.given, Path) else order.given
        self._studio = self._page.evaluate_handle(
            _CREATE, {**script, "seed": order.seed, "given": given}
        )
        facts = self._studio.evaluate("studio => studio.prepare()")
        self.length: object = facts["length"]
        self.loops: bool = facts["loops"]
        self.sample_rate: int = facts["sampleRate"]
        self.renderer: str = facts["renderer"]

    def start_sound(self, seconds: float) -> None:
        self._studio.evaluate("(studio, seconds) => studio.startSound(seconds)", seconds)

    def photograph(self, time: float) -> bytes:
        self._studio.evaluate("(studio, time) => studio.draw(time)", time)
        return self._page.screenshot(type="jpeg", quality=JPEG_QUALITY, caret="initial")

    def save_sound(self, path: Path) -> None:
        with self._page.expect_download() as download:
            self._studio.evaluate("studio => studio.saveSound()")
        download.value.save_as(path)

    def _as_file(self, path: Path) -> JSHandle:
        self._page.evaluate("document.body.insertAdjacentHTML('beforeend', '<input id=run>')")
        chooser = self._page.locator("#run")
        chooser.evaluate("input => Object.assign(input, { type: 'file', hidden: true })")
        chooser.set_input_files(path)
        return chooser.evaluate_handle("input => input.files[0]")


def _pass_on(message: ConsoleMessage) -> None:
    """What a script logs, and what the page would have told a visitor."""
    if message.type in ("log", "info"):
        print(message.text, file=sys.stderr)

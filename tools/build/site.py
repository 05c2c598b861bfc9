"""Fill the site's `vendor` folder: Pyodide, the wheels, and the page's libraries and fonts."""

import json
import shutil
import subprocess
from pathlib import Path

from tools.build import licences, wheels

WEB = Path("web")
MODULES = Path("node_modules")
FROM_NPM = {
    "three/three.module.js": "three/build/three.module.js",
    "three/three.core.js": "three/build/three.core.js",
    "uplot/uplot.js": "uplot/dist/uPlot.esm.js",
    "uplot/uplot.css": "uplot/dist/uPlot.min.css",
    "fonts/figtree.woff2": "@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2",
    "fonts/fraunces.woff2": "@fontsource-variable/fraunces/files/fraunces-latin-wght-normal.woff2",
}


def build(vendor: Path) -> None:
    """Needs `npm ci` to have run."""
    shutil.rmtree(vendor, ignore_errors=True)
    for target, source in FROM_NPM.items():
        (vendor / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(MODULES / source, vendor / target)
    _write_icons(vendor / "icons.js")
    manifest = wheels.build(vendor / "python")
    manifest["worlds"] = sorted(view.parent.name for view in WEB.glob("worlds/*/view.js"))
    (vendor / "LICENSES.txt").write_bytes(licences.text())
    (vendor / "manifest.json").write_text(json.dumps(manifest))


def install_npm_packages() -> None:
    if not (MODULES / ".package-lock.json").exists():
        npm = shutil.which("npm") or "npm"
        subprocess.run([npm, "ci", "--omit=dev"], check=True)


def _write_icons(path: Path) -> None:
    """A module of the icons that the page's icons.txt files list."""
    names = sorted(name for file in WEB.rglob("icons.txt") for name in file.read_text().split())
    icons = {
        name: (MODULES / f"lucide-static/icons/{name}.svg").read_text("utf-8") for name in names
    }
    path.write_text(f"export default {json.dumps(icons)};\n")


if __name__ == "__main__":
    build(WEB / "vendor")

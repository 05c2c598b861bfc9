"""The package as others get it: built from the last commit, and installed outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
USE_THE_CONSOLE = """() => new Promise((resolve) => {
    pylagoon.session.python.on("print", resolve);
    pylagoon.session.execute("import micropip; print(np.fft.fft([1, 1])[0].real)");
})"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def install(folder, *what, python=sys.executable, **options):
    call(python, "-m", "venv", folder / "venv")
    call(folder / "venv/bin/pip", "install", *what, cwd=folder, **options)
    return folder / "venv/bin/pylagoon"


def path_without(folder, *hidden):
    """An environment with every program but some."""
    (folder / "bin").mkdir()
    for place in reversed(os.environ["PATH"].split(os.pathsep)):
        for program in Path(place).glob("*"):
            (folder / "bin" / program.name).unlink(missing_ok=True)
            if program.name not in hidden:
                (folder / "bin" / program.name).symlink_to(program)
    return {**os.environ, "PATH": str(folder / "bin")}


@pytest.fixture
def clone(tmp_path):
    call("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def test_make_names_what_is_missing_before_any_long_step(clone, tmp_path):
    environment = path_without(tmp_path, "node", "gcc", "cc", "clang")
    command = ["make", "play", f"PYTHON={sys.executable}"]
    done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
    assert "Node.js 20 or newer is needed" in done.stderr
    assert "A C compiler is needed" in done.stderr
    assert not (clone / ".venv").exists()


@pytest.mark.parametrize(
    ("source", "python"),
    [
        pytest.param("wheel", sys.executable, marks=pytest.mark.slow, id="wheel"),
        pytest.param("git", sys.executable, marks=pytest.mark.slow, id="git"),
        pytest.param("git", "python3.14", marks=pytest.mark.platforms, id="3.14"),
    ],
)
def test_an_installed_package_runs_and_serves_its_site(source, python, clone, tmp_path, browser):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, clone)
        (package,) = tmp_path.glob("*.whl")
    pylagoon = install(tmp_path, package, python=python)
    shutil.rmtree(clone)
    printed = call(pylagoon, "run", "lagoon", "--ticks", "45", "--json", cwd=tmp_path)
    assert json.loads(printed)["generation"] == 1
    call(pylagoon, "site", "www", cwd=tmp_path)
    manifest = json.loads((tmp_path / "www/vendor/manifest.json").read_text())
    assert manifest["precompiled"] == ("3.14" in call(python, "--version"))

    serve = [pylagoon, "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            with browser.new_page(viewport={"width": 320, "height": 200}) as page:
                page.goto(server.stdout.readline().split()[3] + "?capture")
                page.evaluate("pylagoon.advance(45)")
                assert page.evaluate("pylagoon.metrics()")["generation"] == 1
                assert page.evaluate(USE_THE_CONSOLE) == "2.0\n"
        finally:
            server.terminate()


@pytest.mark.slow
def test_without_npm_and_with_bounds_checks_the_python_api_passes_its_tests(clone, tmp_path):
    environment = {**path_without(tmp_path, "node", "npm"), "PYLAGOON_CHECKED": "1"}
    pylagoon = install(tmp_path, clone, "pytest", "hypothesis", env=environment)
    served = subprocess.run([pylagoon, "serve"], cwd=tmp_path, capture_output=True, text=True)
    assert served.returncode == 2
    assert "built without its site. Node.js" in served.stderr

    # With the source gone, the tests can only find the installed, checked kernels.
    shutil.rmtree(clone / "pylagoon")
    tests = ["tests/core", "tests/learn", "tests/worlds", "tests/test_run.py"]
    tests += ["tests/test_files.py", "tests/test_links.py", "tests/test_fuzz.py"]
    call(pylagoon.with_name("pytest"), *tests, cwd=clone)

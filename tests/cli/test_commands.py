import csv
import json
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from pylagoon import BadInput, Run
from pylagoon.cli.inputs import given_settings

PYLAGOON = Path(sys.executable).with_name("pylagoon")


@pytest.fixture
def pylagoon(tmp_path):
    def call(line):
        return subprocess.run(
            [PYLAGOON, *line.split()], cwd=tmp_path, capture_output=True, text=True
        )

    return call


def test_run_prints_what_python_gets(pylagoon):
    printed = json.loads(
        pylagoon("run lagoon --seed 0 --ticks 60 --set weather=rain --json").stdout
    )
    run = Run("lagoon", seed=0, weather="rain")
    run.advance(60)
    assert printed == {**run.metrics(), "tick": 60, "digest": run.digest()}


def test_run_saves_resumes_and_writes_csv(pylagoon, tmp_path):
    assert "generation" in pylagoon("run lagoon --ticks 30 --save a.npz").stdout
    resumed = pylagoon("run lagoon --resume a.npz --ticks 60 --csv a.csv --json")
    assert resumed.stdout == pylagoon("run lagoon --ticks 90 --json").stdout
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [(row["tick"], row["generation"], row["ratio"]) for row in rows] == [
        ("0", "0", ""),
        ("45", "1", ""),
        ("90", "2", str(json.loads(resumed.stdout)["ratio"])),
    ]
    assert "keeps both" in pylagoon("run lagoon --resume a.npz --seed 2").stderr


def test_yaml_as_people_save_it_works_and_set_overrides_it(pylagoon, tmp_path):
    text = "# I\r\neffort_cost: 3e-2\r\nswims: '8'\r\nseed: 010\r\ntwin: 'no'\r\nweather: rain"
    (tmp_path / "a.yaml").write_bytes(text.encode("utf-8-sig"))
    printed = pylagoon("run lagoon --ticks 45 --config a.yaml --set weather=current --json")
    run = Run("lagoon", 10, effort_cost=0.03, swims=8, twin=False, weather="current")
    run.advance(45)
    assert json.loads(printed.stdout)["digest"] == run.digest()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fish: 1\nfish: 2", "line 2: 'fish' is given twice"),
        ("fish: [1]", "line 1: give one name and one value"),
        ("fish=1", "must hold lines"),
        ("[" * 5000, "not valid YAML"),
    ],
    ids=["twice", "list", "equals", "deep"],
)
def test_unclear_yaml_is_refused(text, message, tmp_path):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(BadInput, match=message):
        given_settings(tmp_path / "a.yaml", None)


def test_eval_prints_its_keys_as_json_and_progress_elsewhere(pylagoon):
    done = pylagoon("eval lagoon --seeds 3 --set preset=classic --set fish=0 --json")
    results = json.loads(done.stdout)
    assert results["cases"] == 6
    assert results["copy_ratio_worst"] < results["copy_ratio_mean"] > 1.1
    assert {"untrained_intake", "live_ratio", "sting_ratio"} <= set(results)
    assert list(results["forecast_error_ratio"]) == ["calm", "rain", "current", "whirlpool"]
    assert "Training" in done.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run lagon", "Did you mean 'lagoon'"),
        ("run lagoon --set fish", "KEY=VALUE"),
        ("run lagoon --set fish=many", "from 0 to 2600"),
        ("run lagoon --ticks -1", "--ticks"),
        ("run lagoon --resume gone.npz", "gone.npz: No such file"),
        ("run lagoon --save no/folder.npz", "Cannot write"),
        ("run lagoon --save a --csv ./a", "would overwrite"),
        ("eval lagoon --seeds 1,x", "seed must be"),
        ("eval lagoon --seeds 1,1", "twice"),
    ],
)
def test_bad_input_exits_2_with_a_message(pylagoon, line, message):
    done = pylagoon(line)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_site_writes_again_over_itself_but_never_over_other_files(pylagoon, tmp_path):
    assert [pylagoon("site www").returncode for _ in range(2)] == [0, 0]
    assert (tmp_path / "www/vendor/manifest.json").exists()
    (tmp_path / "index.html").write_text("mine")
    assert "holds other files" in pylagoon("site .").stderr
    assert (tmp_path / "index.html").read_text() == "mine"


def test_serve_prints_a_loopback_address_and_sets_mime_types():
    with subprocess.Popen([PYLAGOON, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().split()[3]
            assert url.startswith("http://127.0.0.1:")
            with urlopen(f"{url}vendor/manifest.json") as response:
                runtime = json.load(response)["runtime"]
            for name, wanted in (("asm.wasm", "application/wasm"), ("mjs", "text/javascript")):
                with urlopen(f"{url}vendor/python/{runtime}/pyodide.{name}") as response:
                    response.read()
                    assert response.headers["Content-Type"] == wanted
        finally:
            server.terminate()


def test_serve_names_a_port_that_is_taken(pylagoon):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot serve on port {port}" in pylagoon(f"serve --port {port}").stderr

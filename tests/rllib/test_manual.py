"""The examples of docs/ray.md, as they are written but for their size and the cluster's name."""

import re
import shlex
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/ray.md").read_text("utf-8")
SHORT_LIVES = "--set=episode_ticks=40"
SMALLER = {
    "train": [SHORT_LIVES, "--set=budget=1e-4"],
    "eval": [SHORT_LIVES, "--set=budget=1e-4", "--set=worlds=16"],
}


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.S)


def run_commands(network, example, folder):
    for line in example.replace("head:6379", "127.0.0.1:6379").splitlines():
        words = shlex.split(line, comments=True)
        done = network.run(*words, *SMALLER.get(words[1], []), cwd=folder)
        assert done.returncode == 0, f"{line}\n{done.stderr}"


def test_the_commands_run(network, add_node, tmp_path):
    (settings,), (on_one_machine, on_a_cluster) = examples("yaml"), examples("sh")
    (tmp_path / "ppo.yaml").write_text(settings)
    run_commands(network, on_one_machine, tmp_path)
    add_node(cpus=2)
    run_commands(network, on_a_cluster, tmp_path)
    written = {path.name for path in tmp_path.iterdir()}
    assert written == {"ppo.yaml", "brain.npz", "curve.csv", "policy.npz", "far.npz"}
    assert network.tries_to_leave() == 0


def test_the_python_example_runs(network):
    (example,) = examples("python")
    done = network.run("python", "-c", example)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 256
    assert network.tries_to_leave() == 0

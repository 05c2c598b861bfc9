import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_examples_in_the_docs_run():
    page = (ROOT / "docs/environments.md").read_text("utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(example, names)
    assert names["picture"].shape[2] == 3
    assert all(names["truncations"].values())
    assert names["observations"] in names["envs"].observation_space


@pytest.mark.slow
def test_maskable_ppo_learns_to_outlive_random_play():
    """`make test-torch` runs this, where PyTorch is installed."""
    example = [sys.executable, ROOT / "examples/maskable_ppo.py"]
    printed = subprocess.run(example, capture_output=True, text=True, check=True).stdout
    learned, random = map(int, re.findall(r"\d+", printed))
    assert learned > 1.5 * random

import msgspec
import numpy as np
import pytest

from pylagoon.core import archive
from pylagoon.core.errors import BadInput
from pylagoon.worlds.survival.learning import policyfile
from pylagoon.worlds.survival.learning.policyfile import LARGEST_WEIGHT
from pylagoon.worlds.survival.rules.worlds import Worlds
from pylagoon.worlds.survival.settings import Settings


def judged(policy, worlds):
    return policy.network.judge(policy.observe(worlds), worlds.masks())


@pytest.fixture(params=["compact", "full"])
def policy(request, untrained):
    return untrained(request.param)


@pytest.fixture
def file(policy, tmp_path):
    policyfile.write(policy, tmp_path / "policy.npz")
    return archive.read(tmp_path / "policy.npz")


def test_a_policy_comes_back_from_its_file_the_same(policy, file):
    again, worlds = policyfile.policy_in(file), Worlds(Settings(), range(4), agents=2)
    assert (again.settings, again.samples) == (policy.settings, 77)
    np.testing.assert_equal(judged(again, worlds), judged(policy, worlds))
    chances, _ = judged(again, worlds)
    assert ((chances > 0) == worlds.masks()).all()


def test_the_largest_weights_that_a_file_may_hold_do_not_overflow(file):
    for array in file.arrays.values():
        array[...] = LARGEST_WEIGHT
    chances, values = judged(policyfile.policy_in(file), Worlds(Settings(), range(4)))
    assert np.isfinite(chances).all()
    assert np.isfinite(values).all()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda array: array[:-1], "in the shape"),
        (lambda array: array.astype(np.float64), "float32"),
        (lambda array: array * np.nan, "finite"),
        (lambda array: array + np.float32(1e30), "none beyond"),
    ],
)
def test_unfit_weights_are_refused(file, spoil, cause):
    name = next(iter(file.arrays))
    file.arrays[name] = spoil(file.arrays[name])
    with pytest.raises(BadInput, match=f"policy.npz holds no fit policy: {name} .*{cause}"):
        policyfile.policy_in(file)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"observation": "sonar"}, "damaged header"),
        ({"samples": -1}, "damaged header"),
        ({"settings": {"hidden": 10**9}}, "damaged header: hidden must be"),
    ],
)
def test_an_unfit_header_is_refused(file, change, cause):
    header = msgspec.json.encode(msgspec.json.decode(file.header) | change)
    with pytest.raises(BadInput, match=cause):
        policyfile.policy_in(file._replace(header=header))


def test_missing_weights_and_newer_files_are_refused(file):
    with pytest.raises(BadInput, match="missing"):
        policyfile.policy_in(file._replace(arrays={}))
    with pytest.raises(BadInput, match="newer"):
        policyfile.policy_in(file._replace(version=policyfile.VERSION + 1))

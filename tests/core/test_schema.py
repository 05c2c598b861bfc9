from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pytest
from msgspec import Struct

from pylagoon import BadInput, Run, worlds
from pylagoon.core.schema import about


def test_text_and_numpy_values_mean_the_same_as_plain_ones():
    typed = Run("lagoon", seed="7", horizon=" .5e1", swims="+8", twin="false", fish=np.int32(3))
    plain = Run("lagoon", seed=7, horizon=5.0, swims=8, twin=False, fish=3)
    assert typed.settings == plain.settings
    assert typed.digest() == plain.digest()


def test_given_settings_win_over_the_preset():
    settings = Run("lagoon", preset="classic", swims=20).settings
    assert (settings["habit"], settings["swims"]) == ("classic", 20)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"wether": "rain"}, "Did you mean 'weather'"),
        ({"weather": "snow"}, "one of calm, current, rain, whirlpool"),
        ({"fish": -1}, "from 0 to 2600"),
        ({"fish": 2.5}, "whole number"),
        ({"fish": True}, "whole number"),
        ({"fish": 10**400}, "whole number"),
        ({"horizon": float("nan")}, "from 2 to 40"),
        ({"horizon": "inf"}, "from 2 to 40"),
        ({"seed": -1}, "seed must be"),
        ({"seed": None}, "seed must be"),
    ],
)
def test_a_bad_setting_is_refused_by_name(given, message):
    with pytest.raises(BadInput, match=message):
        Run("lagoon", **given)


def test_an_unknown_world_suggests_the_nearest():
    with pytest.raises(BadInput, match="Did you mean 'lagoon'"):
        Run("lagon")


@pytest.mark.parametrize(
    ("name", "args", "message"),
    [
        ("fed", {}, "Did you mean 'feed'"),
        ("feed", {"x": 1}, "'y' is missing"),
        ("feed", {"x": 17, "y": 1}, "from 0 to 16"),
        ("feed", {"x": float("nan"), "y": 1}, "from 0 to 16"),
        ("set", {"weather": "rain", "fish": 3}, "fish cannot change"),
        ("place", {"species": "manta", "x": 0.2, "y": 9.8}, "dry land"),
    ],
)
def test_a_refused_command_changes_nothing(name, args, message):
    run = Run("lagoon")
    before = run.digest(), run.settings
    with pytest.raises(BadInput, match=message):
        run.send(name, **args)
    assert (run.digest(), run.settings) == before
    assert run.log == ()


def test_a_world_needs_no_presets(monkeypatch):
    class Plain(Struct, frozen=True):
        size: Annotated[int, about("Its size", 1, 9)] = 3

    world = SimpleNamespace(settings_type=Plain, presets={})
    monkeypatch.setattr(worlds, "world_class", lambda name: world)
    assert worlds.settings_for("plain", {"size": "4"}) == Plain(4)
    assert [worlds.unusual("plain", {"size": size}) for size in (3, 4)] == [{}, {"size": 4}]

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylagoon.core.streams import Stream
from pylagoon.learn import product
from pylagoon.learn.mlp import Mlp


def test_the_gradient_matches_finite_differences():
    stream = Stream(1)
    network = Mlp((4, 6, 5, 3), stream, dtype=np.float64)
    network.weights += 0.1 * stream.normal(network.weights.shape)
    inputs, slopes = stream.normal((7, 4)), stream.normal((7, 3))
    gradient = network.gradient(network.forward(inputs), slopes)

    def loss(index, nudge):
        network.weights[index] += nudge
        value = (network.forward(inputs)[-1] * slopes).sum()
        network.weights[index] -= nudge
        return value

    numerical = [(loss(i, 1e-6) - loss(i, -1e-6)) / 2e-6 for i in range(gradient.size)]
    np.testing.assert_allclose(gradient, numerical, atol=1e-6)


@given(st.integers(0, 13), st.integers(1, 13), st.integers(1, 20), st.booleans(), st.booleans())
def test_the_kernel_multiplies_any_shape(rows, inner, columns, turn_left, turn_right):
    stream = Stream(2)
    left = stream.normal((rows, inner)).astype(np.float32, order="F" if turn_left else "C")
    right = stream.normal((inner, columns)).astype(np.float32, order="F" if turn_right else "C")
    np.testing.assert_allclose(product.tiled_product(left, right), left @ right, atol=1e-5)


def test_the_kernel_refuses_shapes_that_do_not_fit():
    with pytest.raises(ValueError, match="Cannot multiply"):
        product.tiled_product(np.ones((2, 3), np.float32), np.ones((4, 8), np.float32))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_browser_gets_the_same_gradient(monkeypatch, dtype):
    stream = Stream(3)
    network = Mlp((5, 9, 3), stream, dtype=dtype)
    inputs, slopes = stream.normal((10, 5)).astype(dtype), stream.normal((10, 3)).astype(dtype)
    native = network.gradient(network.forward(inputs), slopes)
    monkeypatch.setattr(product, "IN_BROWSER", True)
    np.testing.assert_allclose(network.gradient(network.forward(inputs), slopes), native, atol=1e-5)

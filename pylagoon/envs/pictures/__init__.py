"""The `rgb_array` pictures: plain drawings, made without a browser."""

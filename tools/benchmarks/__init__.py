"""One module for each world. Its `measure(quickest)` returns figures by name, on any runtime."""

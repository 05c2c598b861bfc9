"""The inner loops of the lagoon, compiled by Cython."""

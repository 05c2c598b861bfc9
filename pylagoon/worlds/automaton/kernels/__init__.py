"""The loops over cells, compiled by Cython."""

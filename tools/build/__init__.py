"""Build the kernels and the site."""

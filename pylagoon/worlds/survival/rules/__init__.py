"""The worlds as arrays, and the names of what is in them."""

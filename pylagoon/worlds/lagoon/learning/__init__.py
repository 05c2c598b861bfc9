"""How the rays learn: copy the lagoon, imagine swims in it, keep what works, and check."""

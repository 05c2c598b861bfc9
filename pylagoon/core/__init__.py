"""What every world is built from: state, settings, frames and random streams."""

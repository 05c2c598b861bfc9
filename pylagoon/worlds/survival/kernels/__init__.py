"""The rules of one tick, compiled. `records.pxd` declares what they share."""

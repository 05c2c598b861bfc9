"""Learning methods. Arrays go in and arrays come out; nothing here knows a world."""

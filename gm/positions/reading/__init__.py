"""Reads a position as people type, paste and save it. `lists` is the way in."""

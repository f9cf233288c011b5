"""Reads a letter once, into parts. `reader.read_letter` is the way in."""

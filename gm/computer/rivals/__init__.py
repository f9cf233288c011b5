"""Guesses what the other powers will order, from how people play and how these have played."""

"""Turns a variant's folder from the vDiplomacy site into a board. Its PHP is read as text, and never run."""

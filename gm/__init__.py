"""A game master for play-by-email Diplomacy.

Programs use it through the `gm` command and its JSON. Names that are not in `__all__` are internal.
"""

__version__ = "2.0.0"
__all__ = ["__version__"]

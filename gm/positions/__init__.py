"""Positions: building, editing, listing and reading them."""

"""Finds the legal orders nearest to words that the grammar could not read. They are only ever offered."""

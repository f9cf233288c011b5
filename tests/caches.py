"""Work that libraries would do again for each test, with the same result."""

from contextlib import contextmanager
from email.headerregistry import HeaderRegistry
from functools import lru_cache
from unittest.mock import patch

from sqlalchemy import create_engine


@contextmanager
def shared_statements():
    """Has all the judges' SQLite databases share their compiled SQL."""
    first, compiled = create_engine("sqlite://"), {}
    first.connect().close()
    first.dispose()

    def sharing(*arguments, **options):
        engine = create_engine(*arguments, **options)
        if engine.name == "sqlite":
            # SQLAlchemy files each statement under the dialect that compiled it.
            engine.dialect = first.dialect
            engine.update_execution_options(compiled_cache=compiled)
        return engine

    with patch("gm.store.database.create_engine", sharing):
        yield


@contextmanager
def shared_headers():
    """Has Python's `email` parse a header once, where it would parse it at every look."""
    parse = HeaderRegistry.__call__
    remembered = lru_cache(maxsize=512)(parse)

    def header(registry, name, value):
        return (remembered if type(value) is str else parse)(registry, name, value)

    with patch.object(HeaderRegistry, "__call__", header):
        yield

import subprocess
import sys

import pytest

from gm.errors import UserError
from gm.textfile import read_text
from tests.needs import ROOT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_the_same_in_every_encoding(tmp_path, encoding):
    (file := tmp_path / "roster.txt").write_bytes("France – é\r\nItaly\r\n".encode(encoding))

    assert read_text(file) == "France – é\nItaly\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_heeded(tmp_path, encoding):
    (file := tmp_path / "roster.txt").write_bytes("\ufeffŁukasz".encode(encoding))

    assert read_text(file) == "Łukasz"


def test_a_byte_order_mark_alone_is_an_empty_file(tmp_path, caplog):
    (file := tmp_path / "roster.txt").write_bytes("".encode("utf-8-sig"))

    assert (read_text(file), caplog.text) == ("", "")


@pytest.mark.parametrize("text", ["A Yor→Den", "A Mun \uf0e0 Ruh", "José", "€5"])
def test_utf8_is_never_taken_for_something_else(tmp_path, text):
    (file := tmp_path / "orders.txt").write_bytes(text.encode())

    assert read_text(file) == text


def test_plain_ascii_is_read_without_loading_a_library():
    code = "import sys, gm.textfile as t; t.decode_text(b'A Par - Bur'); sys.exit('bs4' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize(("data", "kind"), [(b"PK\x03\x04", "Word"), (b"\x89PNG\r\n\x1a\n\0\0\0", "binary")])
def test_a_file_that_is_not_text_is_named_for_what_it_is(tmp_path, data, kind):
    (file := tmp_path / "roster.txt").write_bytes(data)

    with pytest.raises(UserError, match=kind):
        read_text(file)


def test_a_folder_is_not_a_file(tmp_path):
    with pytest.raises(UserError, match="is a folder"):
        read_text(tmp_path)

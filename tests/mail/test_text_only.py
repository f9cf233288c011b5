"""A message without its files reads as it did with them."""

from gm.mail.incoming import read_message
from gm.mail.text_only import text_only
from tests.needs import shared


def test_every_message_of_the_corpus_reads_the_same_without_its_files():
    whole = [file.read_bytes() for file in shared("corpus").rglob("*.eml")]
    for raw in whole:
        assert read_message(text_only(raw)) == read_message(raw)
    assert max(len(text_only(raw)) for raw in whole) < 100_000 < max(map(len, whole))


def test_a_message_with_thousands_of_parts_keeps_its_header():
    raw = b'From: a@example.org\nContent-Type: multipart/mixed; boundary="b"\n\n' + b"--b\n\nword\n" * 3000
    assert len(text_only(raw)) < 100 and read_message(text_only(raw)).sender == "a@example.org"

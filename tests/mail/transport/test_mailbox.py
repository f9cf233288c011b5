"""Reading a mailbox on real servers, while a person uses it too."""

import queue
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from imapclient import IMAPClient

from gm.mail.errors import MailError
from gm.mail.incoming import read_message
from gm.mail.transport.idle import Watcher
from gm.mail.transport.mailbox import BATCH_MESSAGES, Mailbox
from gm.mail.transport.settings import ImapSettings
from tests.mail.letters import plain
from tests.mail.servers import JUDGE, tables

# Dovecot takes no time of arrival that lies in the future.
START = datetime(2024, 3, 4, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)
SIZE_LIMIT = 5000


class Reader:
    """Keeps the cursors between fetches, as the daemon does."""

    def __init__(self, table):
        self.settings = ImapSettings.model_validate(table)
        self.mailbox, self.cursors, self.now = Mailbox(self.settings, SIZE_LIMIT), (), START

    def fetch(self):
        batch = self.mailbox.fetch(self.cursors, self.now, afresh=False)
        self.cursors = batch.cursors
        return batch

    def texts(self):
        return [read_message(arrival.raw).text for arrival in self.fetch().arrivals]


@pytest.fixture(params=["embedded", pytest.param("dovecot", marks=pytest.mark.slow)])
def post(request):
    """A reader of an empty mailbox, and a function that puts a letter there."""
    server = request.getfixturevalue(request.param)
    user = request.getfixturevalue("user") if request.param == "dovecot" else JUDGE

    def deliver(text, when=START + HOUR, folder="INBOX"):
        if request.param == "embedded":
            return server.deliver(user, plain(text), when, folder)
        with server.person(user) as person:
            return person.append(folder, plain(text), msg_time=when)

    reader = Reader(server.imap(user) if request.param == "dovecot" else tables(server)["imap"])
    with closing(reader.mailbox):
        yield reader, deliver


@pytest.fixture
def shared_box(dovecot, user):
    """A reader that has started, and a person at the same mailbox."""
    reader = Reader(dovecot.imap(user))
    with closing(reader.mailbox), dovecot.person(user) as person:
        reader.fetch()
        yield reader, person


def test_old_mail_is_ignored_and_new_mail_comes_once_with_the_servers_time(post):
    reader, deliver = post
    deliver("old", START - HOUR)
    assert reader.texts() == []

    deliver("new")

    [arrival] = reader.fetch().arrivals
    assert (arrival.raw, arrival.arrived) == (plain("new"), START + HOUR)
    assert reader.texts() == []


def test_junk_is_read_too_and_letters_come_in_order_of_arrival(post):
    reader, deliver = post
    reader.fetch()

    deliver("second", START + 2 * HOUR)
    deliver("first", folder="Junk")

    assert reader.texts() == ["first", "second"]


def test_a_letter_says_whether_it_lay_in_junk(post):
    reader, deliver = post
    reader.fetch()

    deliver("first", folder="Junk")
    deliver("second", START + 2 * HOUR)

    assert [arrival.junk for arrival in reader.fetch().arrivals] == [True, False]


def test_what_the_judge_sent_is_not_read_from_the_archive(shared_box, user):
    reader, person = shared_box

    person.append("Archive", plain("ours", From=f"Judge <{user}>"), msg_time=START + HOUR)
    person.append("Archive", plain("theirs"), msg_time=START + HOUR)

    assert reader.texts() == ["theirs"]


@pytest.mark.parametrize("days", [3, -3])
@pytest.mark.parametrize("old", [[], ["INBOX", "Junk"]])
def test_a_wrong_clock_at_the_first_run_skips_no_letter_and_answers_no_old_one(post, days, old):
    reader, deliver = post
    reader.now += timedelta(days)
    for folder in old:
        deliver("old", START - HOUR, folder)
    assert reader.texts() == []

    deliver("new", START)
    for folder in old:
        deliver("old, and moved", START - HOUR, folder)

    assert reader.texts() == ["new"]


@pytest.mark.parametrize(("folder", "clock_ahead"), [("INBOX", 0), ("Junk", 0), ("INBOX", 4)])
def test_a_stored_start_that_lies_in_the_future_skips_no_letter(post, folder, clock_ahead):
    reader, deliver = post
    deliver("old", START - HOUR)
    reader.cursors = [replace(each, since=START + timedelta(3)) for each in reader.fetch().cursors]
    reader.now += timedelta(clock_ahead)

    deliver("old, and moved", START - 2 * HOUR)
    deliver("new", START, folder)

    assert reader.texts() == ["new"]
    assert max(cursor.since for cursor in reader.cursors) <= START


def test_an_oversize_message_is_judged_without_downloading_its_body(post, monkeypatch):
    reader, deliver = post
    reader.fetch()
    deliver("x" * SIZE_LIMIT)
    asked, fetch = [], IMAPClient.fetch
    monkeypatch.setattr(
        IMAPClient,
        "fetch",
        lambda client, uids, items: asked.extend(items * len(uids)) or fetch(client, uids, items),
    )

    [arrival] = reader.fetch().arrivals

    assert arrival.oversize
    assert len(arrival.raw) < 1000 < SIZE_LIMIT < arrival.size
    assert read_message(arrival.raw).sender == "france@example.org"
    assert "BODY.PEEK[]" not in asked


def test_a_flood_comes_in_batches_and_none_of_it_is_lost(shared_box):
    reader, person = shared_box
    letters = [plain(str(number)) for number in range(BATCH_MESSAGES + 1)]
    person.multiappend("INBOX", [{"msg": raw, "date": START + HOUR} for raw in letters])

    first, second = reader.fetch(), reader.fetch()

    assert (first.complete, second.complete) == (False, True)
    assert [arrival.raw for arrival in (*first.arrivals, *second.arrivals)] == letters


def test_many_new_letters_are_found_among_many_old_ones(post):
    reader, deliver = post
    for _ in range(30):
        deliver("old", START - HOUR)
    reader.fetch()
    texts = [str(number) for number in range(30)]

    for text in texts:
        deliver(text)

    assert reader.texts() == texts


def test_a_letter_is_found_as_soon_as_it_is_delivered(dovecot, user):
    reader = Reader(dovecot.imap(user))
    with closing(reader.mailbox):
        reader.cursors = reader.mailbox.fetch((), datetime.now(UTC) - HOUR).cursors

        dovecot.deliver(user, plain("new"))

        assert reader.texts() == ["new"]


@pytest.mark.parametrize("folder", ["INBOX", "Archive", "Junk"])
def test_a_letter_that_a_person_read_and_filed_first_still_arrives(shared_box, folder):
    reader, person = shared_box
    person.append("INBOX", plain("orders"), flags=[rb"\Seen"], msg_time=START + HOUR)
    person.select_folder("INBOX")
    person.move(person.search(), folder)

    [arrival] = reader.fetch().arrivals

    assert (arrival.raw, arrival.arrived) == (plain("orders"), START + HOUR)


def test_old_mail_that_a_person_moves_to_the_inbox_stays_ignored(dovecot, user):
    reader = Reader(dovecot.imap(user))
    with closing(reader.mailbox), dovecot.person(user) as person:
        person.create_folder("Kept")
        person.append("Kept", plain("old"), msg_time=START - HOUR)
        reader.fetch()

        person.select_folder("Kept")
        person.move(person.search(), "INBOX")

        assert reader.texts() == []


def test_nothing_is_deleted_moved_or_marked_as_read(shared_box):
    reader, person = shared_box
    person.append("INBOX", plain("unread"), msg_time=START + HOUR)
    person.append("INBOX", plain("doomed"), flags=[rb"\Deleted"], msg_time=START + HOUR)

    assert reader.texts() == ["unread", "doomed"]
    reader.mailbox.close()

    person.select_folder("INBOX", readonly=True)
    assert len(person.search("UNSEEN")) == 2


def test_a_renumbered_folder_is_read_again_from_the_judges_first_day(dovecot, user):
    reader = Reader(dovecot.imap(user) | {"folders": ["Games"]})
    with closing(reader.mailbox), dovecot.person(user) as person:
        person.create_folder("Games")
        for _ in range(3):
            person.append("Games", plain("old"), msg_time=START - HOUR)
        before = {cursor.folder: cursor.validity for cursor in reader.fetch().cursors}
        person.delete_folder("Games")
        person.create_folder("Games")
        person.append("Games", plain("old"), msg_time=START - HOUR)
        person.append("Games", plain("new"), msg_time=START + HOUR)

        assert reader.texts() == ["new"]
        assert {cursor.folder: cursor.validity for cursor in reader.cursors}["Games"] != before["Games"]


def test_an_outage_is_an_error_and_mail_that_came_during_it_is_read_afterwards(embedded):
    reader = Reader(tables(embedded)["imap"])
    with closing(reader.mailbox):
        reader.fetch()
        embedded.stop()
        embedded.deliver(JUDGE, plain("meanwhile"), START + HOUR)

        with pytest.raises(MailError, match="refused the connection"):
            reader.fetch()
        embedded.start()

        assert reader.texts() == ["meanwhile"]


def test_new_mail_wakes_the_watcher(post):
    reader, deliver = post
    reader.fetch()
    wakings = queue.Queue()
    watcher = Watcher(reader.settings, lambda: wakings.put(True))
    watcher.start()
    try:
        wakings.get(timeout=30)  # It is listening.

        deliver("new")

        assert wakings.get(timeout=30)
        assert reader.texts() == ["new"]
    finally:
        watcher.stop()

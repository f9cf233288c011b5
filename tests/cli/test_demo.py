import re
import signal
import smtplib
import subprocess
from itertools import takewhile

from imapclient import IMAPClient

from gm.demo.players import reply_to
from tests.club import Mail
from tests.demos import DEMO


def test_the_demo_plays_by_mail_and_leaves_it_to_read(played_demo):
    assert "Fall 1903" in played_demo.printed and "The end" in played_demo.printed
    out = played_demo.folder
    links = re.findall(r'href="([^"]+)"', (out / "index.html").read_text(encoding="utf-8"))
    assert all((out / link).is_file() for link in links)
    mails = [Mail("", (out / link).read_bytes()) for link in links if link.endswith(".eml")]
    assert sum("orders received" in mail.subject for mail in mails) >= 24
    assert sum("Game over" in mail.subject for mail in mails) == 5


def test_the_demo_makes_deals_and_keeps_them(played_demo):
    assert " agree on " in played_demo.printed and "Broken: none" in played_demo.printed
    (replay, *_) = played_demo.folder.glob("pages/*-replay.html")
    assert "<b>Kept</b>" in replay.read_text(encoding="utf-8")


def test_a_newcomer_plays_a_seat_from_a_mail_program(tmp_path):
    with subprocess.Popen(
        [*DEMO, "--seat", "france"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            printed = "".join(takewhile(lambda line: not line.startswith("Spring"), demo.stdout))
            imap, smtp = map(int, re.findall(r"port (\d+)", printed))
            user, password = re.search(r"name +(\S+)\s+Password +(\S+)", printed).groups()
            with IMAPClient("127.0.0.1", imap, ssl=False) as client:
                client.login(user, password)
                client.select_folder("INBOX")
                (welcome,) = client.fetch([min(client.search())], ["BODY[]"]).values()
            with smtplib.SMTP("127.0.0.1", smtp, "localhost") as client:
                for text in (re.search(r'"(PRESS TO .*)"', printed)[1], "Par-Bur, Mar-Spa, Bre-MAO"):
                    client.sendmail(user, ["judge@example.net"], reply_to(welcome[b"BODY[]"], user, text))
            assert demo.stdout.readline().startswith("Fall 1901")
            demo.send_signal(signal.SIGINT)
            assert demo.wait(60) == 0
        finally:
            demo.kill()
    assert "Press between England and France" in (tmp_path / "demo-mail" / "index.html").read_text("utf-8")


def test_the_demo_refuses_to_overwrite_an_index_that_is_not_its_own(tmp_path):
    (index := tmp_path / "index.html").write_text("My home page")
    done = subprocess.run([*DEMO, "--out", tmp_path], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"the demo did not write {index}" in done.stderr
    assert list(tmp_path.iterdir()) == [index] and index.read_text() == "My home page"

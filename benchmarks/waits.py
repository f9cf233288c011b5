"""What people wait for: a receipt on Dovecot, a poll of a full mailbox, and `gm --help`."""

import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from benchmarks.crowds import orders_of
from benchmarks.scale import timed
from tests.club import JUDGE, PASSWORD, POWERS, Club, address
from tests.dovecot import Dovecot
from tests.faults.processes import DaemonProcess

FULL = "full@example.net"


def judge_on(dovecot, folder, account):
    tables = {"imap": dovecot.imap(account), "smtp": dovecot.smtp(account), "judge": {"maps": True}}
    return Club(folder, server=dovecot, start=datetime.now(UTC), **tables)


def receipts(dovecot, club):
    club.start()
    waits = []
    with DaemonProcess(club.config) as daemon:
        daemon.until(lambda: daemon.has_logged("Running"))
        for number in range(60):
            sleep(0.7)
            power = POWERS[number % len(POWERS)]
            letter, sent = club.letter(power, orders_of(club, power, number)), len(dovecot.sent)
            began = perf_counter()
            dovecot.deliver(JUDGE, letter, address(power))
            while len(dovecot.sent) == sent:
                sleep(0.005)
            waits.append(perf_counter() - began)
            assert "close-up.png" in club.last(power).files
    print(
        f"A receipt with a map: median {median(waits):.2f} s, "
        f"95% within {quantiles(waits, n=20)[-1]:.2f} s (aim: 2)"
    )


def fill(dovecot, account, messages):
    with dovecot.person(account) as client:
        client.select_folder("INBOX")
    folder = dovecot.folder / "home" / account / "Maildir" / "cur"
    owner = folder.stat()
    for number in range(messages):
        file = folder / f"{1_600_000_000 + number}.old:2,S"
        file.write_text(f"From: old@example.com\nSubject: {number}\n\nAn old letter.\n")
        os.chown(file, owner.st_uid, owner.st_gid)
        os.utime(file, (1_600_000_000, 1_600_000_000))
    sleep(3)  # Dovecot reads a folder again and again while its last change is recent.


def polls(clubs):
    times = [[timed(club.run) for club in clubs] for _ in range(100)]
    few, many = (median(each) for each in zip(*times, strict=True))
    print(
        f"A poll: {many * 1e3:.1f} ms with 50,000 old messages, {few * 1e3:.1f} ms with 60; "
        f"{many / few:.2f} times"
    )


def main():
    with tempfile.TemporaryDirectory() as folder, Dovecot({JUDGE: PASSWORD, FULL: PASSWORD}) as dovecot:
        clubs = [judge_on(dovecot, Path(folder, account), account) for account in (JUDGE, FULL)]
        receipts(dovecot, clubs[0])
        fill(dovecot, FULL, 50_000)
        polls(clubs)
        for club in clubs:
            club.close()
    command = [Path(sys.executable).with_name("gm"), "--help"]
    took = median(timed(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(11))
    print(f"gm --help: {took:.2f} s (aim: 0.3)")


if __name__ == "__main__":
    main()

"""Who wrote a letter, and whether our own server vouches for that."""

import pytest

from gm.mail.incoming import read_message
from gm.mail.mime.addresses import read_address, tag_of, with_tag
from gm.mail.sender_proof import Verdict
from gm.mail.transport.providers import PROVIDERS
from tests.mail.letters import plain
from tests.needs import shared

OURS = "mx.example.net"
PASS = "dmarc=pass header.from=example.org"
HOP = "Received: from mail.example.org"
DELIVERY = "Received: from mx.example.net ([127.0.0.1])\r\n\tby mx.example.net with LMTP id 1"
OPENDKIM = [
    f"{OURS}; dmarc=none header.from=example.org",
    f"{OURS}; spf=fail smtp.mailfrom=example.org",
    f"{OURS}; dkim=pass header.d=example.org",
]


def verdict(*fields, trusted=(OURS,)):
    named = (each if each.startswith("Received:") else f"Authentication-Results: {each}" for each in fields)
    head = "".join(f"{each}\r\n" for each in named)
    return read_message(head.encode() + plain("orders"), trusted=trusted).verdict


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (PASS, Verdict.PASS),
        ("dkim=pass (2048-bit key) header.d=example.org; spf=fail", Verdict.PASS),
        ("spf=pass smtp.mailfrom=bounce@mail.example.org", Verdict.PASS),
        ("dkim=pass header.d=example.com; spf=pass smtp.mailfrom=a@example.com", Verdict.NONE),
        ("dkim=pass header.d=notexample.org", Verdict.NONE),
        ("dkim=pass header.d=org", Verdict.NONE),
        ("dmarc=pass header.from=example.com", Verdict.NONE),
        ("dmarc=temperror", Verdict.NONE),
        ("spf=softfail smtp.mailfrom=france@example.org", Verdict.FAIL),
        ("dkim=pass header.d=example.org; dmarc=fail header.from=example.org", Verdict.FAIL),
    ],
)
def test_only_a_pass_for_the_senders_own_domain_vouches(results, expected):
    assert verdict(f"{OURS}; {results}") == expected


@pytest.mark.parametrize(
    "fields",
    [
        [f"mx.example.com; {PASS}"],
        [f"{OURS}.example.com; {PASS}"],
        [PASS],
        [f"{OURS}; spf=none", HOP, f"{OURS}; {PASS}"],
        [f"{OURS}; spf=none", f"{OURS}; {PASS}"],
        [HOP, *OPENDKIM, HOP],
        [DELIVERY, HOP, *OPENDKIM, HOP],
        ["Received: from x (by y with LMTP) by mx.example.net with ESMTP", *OPENDKIM, HOP],
        [DELIVERY, *OPENDKIM[:2], HOP, OPENDKIM[2]],
        [f"{OURS}; none", f"{OURS}; {PASS}"],
        [f"{OURS}; dmarc=fail", f"{OURS}; dkim=pass header.d=example.org"],
        [f"{OURS}; spf=none (domain of x; {PASS} @example.com)"],
        [f'{OURS}; spf=none smtp.mailfrom="x; {PASS} "@example.com'],
        [f'{OURS}; spf=none (domain of "x); {PASS} ("@example.com)'],
    ],
)
def test_results_that_the_sender_wrote_prove_nothing(fields):
    assert verdict(*fields) != Verdict.PASS


@pytest.mark.parametrize("above", [[], [DELIVERY]])
def test_results_above_the_servers_own_received_count_in_any_order(above):
    assert verdict(*above, *OPENDKIM, HOP) == verdict(*above, *OPENDKIM[::-1], HOP) == Verdict.PASS


@pytest.mark.parametrize(
    ("letter", "with_policy", "without"),
    [
        ("direct", Verdict.PASS, Verdict.PASS),
        ("signed-forwarded", Verdict.PASS, Verdict.PASS),
        ("signed-via-esp", Verdict.PASS, Verdict.PASS),
        ("spf-only", Verdict.PASS, Verdict.PASS),
        ("own-header", Verdict.FAIL, Verdict.NONE),
        ("unsigned-wrong-ip", Verdict.FAIL, Verdict.FAIL),
    ],
)
def test_what_opendkim_and_opendmarc_really_write_is_understood(letter, with_policy, without):
    for domain, expected in (("dmarc", with_policy), ("nodmarc", without)):
        raw = shared(f"corpus/servers/opendmarc-{domain}-{letter}.eml").read_bytes()
        assert read_message(raw, trusted=["mail.example.net"]).verdict == expected


def test_with_no_trusted_server_there_is_no_verdict():
    assert verdict(f"{OURS}; {PASS}", trusted=()) == Verdict.NONE


@pytest.mark.parametrize(
    ("provider", "fields"),
    [
        ("gmail", ["mx.google.com;\r\n dkim=pass header.i=@example.org header.s=a"]),
        ("microsoft", [f"spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org; {PASS};compauth=pass"]),
        ("microsoft", [f"mx.microsoft.com 1; dkim=none (message not signed) header.d=none;{PASS};"]),
        ("fastmail", ["mx1.messagingengine.com; x-csa=none", f"mx1.messagingengine.com; {PASS}"]),
        (
            "icloud",
            [
                "bimi.icloud.com; bimi=none",
                "dmarc.icloud.com; dmarc=none",
                "dkim-verifier.icloud.com; dkim=pass header.d=example.org",
            ],
        ),
        ("yahoo", ["atlas1.free.mail.bf1.yahoo.com; dmarc=pass(p=NONE) header.from=example.org;"]),
    ],
)
def test_each_providers_form_is_understood(provider, fields):
    assert verdict(*fields, trusted=PROVIDERS[provider].trusted_results) == Verdict.PASS


def test_under_microsofts_own_results_the_senders_are_ignored():
    assert verdict("spf=none", PASS, trusted=["microsoft"]) == Verdict.NONE


@pytest.mark.parametrize(
    "origin",
    [
        "a@",
        "",
        "france@example.org <italy@example.org>",
        "a@example.org, b@example.org",
        "a@b.c\nFrom: d@e.f",
    ],
)
def test_a_malformed_or_ambiguous_sender_is_nobody(origin):
    assert read_message(plain("orders", From=origin)).sender is None


@pytest.mark.parametrize(
    "text",
    ["France@Example.org", '"italy@example.org" <france@example.org>', "france@example.org (Paris, France)"],
)
def test_an_address_is_read_without_its_name(text):
    assert read_address(text) == "france@example.org"


def test_a_plus_tag_is_found_only_on_our_own_address():
    tagged = with_tag("judge@example.net", "Key")

    assert (tag_of(tagged, "judge@example.net"), tag_of(tagged, "judge@example.org")) == ("key", None)

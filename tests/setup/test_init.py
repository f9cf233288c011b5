"""`gm init` writes a file that loads. It contacts no server."""

import os
from pathlib import Path

import pytest

from gm.config import load_config
from gm.game.options import read_options
from gm.mail.transport.providers import PROVIDERS

FILE = Path("config.toml")
WHO = ("--address", "judge@example.net", "--master", "gm@example.org")


def test_a_few_answers_make_a_private_file(gm):
    run = gm("init", typed='judge@example.net\ngm@example.org\nfastmail\n se"cret\\\r\n')

    config = load_config(FILE)
    assert (config.imap.host, config.smtp.port, config.judge.plus_addressing) == (
        "imap.fastmail.com",
        465,
        True,
    )
    assert config.smtp.password.get_secret_value() == ' se"cret\\'
    assert "cret" not in run.output
    assert os.name != "posix" or FILE.stat().st_mode & 0o777 == 0o600


def test_any_other_server_is_asked_about_and_a_bad_answer_is_asked_again(gm):
    answers = [
        "judge",
        "judge@example.net",
        "gm@example.org",
        "",
        "mail.example.net",
        "",
        "mail.example.net",
        "starttls",
    ]

    run = gm("init", typed="\n".join([*answers, "judge", "secret", ""]))

    config = load_config(FILE)
    assert "it has no @" in run.output
    assert (config.imap.port, config.smtp.port, config.smtp.user) == (993, 587, "judge")


@pytest.mark.parametrize("provider", PROVIDERS.values(), ids=PROVIDERS)
def test_each_preset_needs_only_flags(gm, provider):
    login = ("--password-env", "PASSWORD") if provider.takes_password else ("--client-id", "abc")

    run = gm("init", *WHO, "--provider", provider.name, *login)

    config = load_config(FILE)
    assert (config.smtp.host, config.smtp.per_day) == (provider.smtp_host, provider.per_day)
    assert config.judge.trusted_results == provider.trusted_results
    assert ("gm login" in run.output) == (not provider.takes_password)


def test_the_provider_is_known_by_the_address_and_gmail_may_use_oauth(gm):
    gm(
        "init",
        "--address",
        "judge@gmail.com",
        "--master",
        "gm@example.org",
        "--client-id",
        "abc",
        typed="xyz\n",
    )

    oauth = load_config(FILE).imap.oauth
    assert (oauth.provider, oauth.client_id, oauth.client_secret.get_secret_value()) == (
        "google",
        "abc",
        "xyz",
    )


def test_an_existing_file_is_never_overwritten(gm):
    FILE.write_text("mine")

    run = gm("init", *WHO, "--provider", "yahoo", "--password-env", "PASSWORD")

    assert (run.status, FILE.read_text()) == (1, "mine")
    assert "already exists" in run.error


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ((), "--address"),
        (WHO, "--imap-host"),
        ((*WHO, "--provider", "yahoo"), "--password-env"),
        ((*WHO, "--provider", "pigeon"), "--provider: 'pigeon' is not one of"),
        ((*WHO, "--provider", "outlook", "--password-env", "P"), "takes no password"),
        ((*WHO, "--provider", "yahoo", "--client-id", "abc"), "--client-id is for"),
        (
            (*WHO, "--provider", "yahoo", "--password-env", "P", "--imap-security", "none"),
            "only for a loopback",
        ),
    ],
)
def test_what_is_missing_or_wrong_is_named_and_nothing_is_written(gm, flags, cause):
    run = gm("init", *flags)

    assert (run.status, FILE.exists()) == (1, False)
    assert cause in run.error


def test_a_new_configuration_saves_on_receipts_for_press(gm):
    gm("init", *WHO, "--provider", "gmail", "--password-env", "PASSWORD")

    assert read_options(load_config(FILE).defaults).press_receipts == "first"


def test_a_new_gm_is_steered_to_gmail_or_fastmail(gm):
    assert "Gmail and Fastmail" in gm("init").output
    assert "Gmail or Fastmail" in gm("init", *WHO, "--provider", "outlook", "--client-id", "abc").output

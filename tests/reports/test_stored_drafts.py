"""Mail that release 2 had not sent yet can be written again, from the variables that it stored."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from gm.judge.post.drafts import MailDraft
from gm.reports.templating import Templates

DRAFTS = Path(__file__).with_name("release-2-drafts.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("stored", DRAFTS, ids=lambda stored: json.loads(stored)[0])
def test_a_draft_is_written_again_with_the_new_deadline(stored):
    draft = MailDraft.restored(stored, datetime(2031, 5, 6, 12, tzinfo=UTC))

    assert ("Hello" if draft.name == "press/letter.txt" else "6 May 2031") in draft.write(Templates())

"""Writes a deadline as a calendar entry (RFC 5545)."""

from datetime import UTC, datetime

from gm.mail.mime.charsets import one_line


def calendar_entry(
    uid: str, summary: str, when: datetime, stamp: datetime, sequence: int, *, organizer: str
) -> bytes:
    """Returns an .ics file. One with the same `uid` and a higher `sequence` replaces it in a calendar."""
    from icalendar import Calendar, Event

    event = Event()
    event.add("uid", one_line(uid))
    event.add("summary", one_line(summary))
    event.add("dtstamp", stamp.astimezone(UTC))
    event.add("dtstart", when.astimezone(UTC))
    # RFC 5546 requires one in what is published.
    event.add("organizer", f"mailto:{one_line(organizer)}")
    event.add("sequence", sequence)
    event.add("transp", "TRANSPARENT")
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//pbem-gm//EN")
    # Published, not an invitation, so that no calendar mails an answer to the judge.
    calendar.add("method", "PUBLISH")
    calendar.add_component(event)
    return bytes(calendar.to_ical())

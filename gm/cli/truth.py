"""--truth, and what the commands show without it when a GM plays."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from gm.cli.context import office_of
from gm.errors import UserError

if TYPE_CHECKING:
    from gm.judge.match import Match
    from gm.judge.office import Office
    from gm.judge.play.sight import Sight

log = logging.getLogger(__name__)

Truth = Annotated[
    bool,
    typer.Option("--truth", help="Show the secrets. If a GM plays, the log and the final report say so."),
]


@contextmanager
def looking_at(
    context: typer.Context, name: str, truth: bool, command: str
) -> Iterator[tuple["Match", "Sight"]]:
    """Opens a game as the GM may see it. Whatever is found there must be printed after the block.

    By then a look at secrets has been recorded, so that a command which fails or is cut off shows none.
    """
    from gm.judge.console import match_named
    from gm.judge.play.sight import sight_of

    with office_of(context) as office:
        with office.database.reading() as session:
            match = match_named(office, session, name)
            hidden = [] if sight_of(match).is_whole else [match]
            yield match, sight_of(match, truth)
        account_for(office, hidden, truth, command)


def account_for(office: "Office", games: Iterable["Match"], truth: bool, command: str) -> None:
    """Records a look at the secrets of these games, or without `truth` says that they are left out."""
    from gm.judge.play.sight import record_looks

    names = {each.game.id: each.game.name for each in games}
    if names and truth:
        record_looks(office, names, command)
        print(office.templates.say("master/playing.recorded", games=list(names.values())), file=sys.stderr)
    elif names:
        print(office.templates.say("master/playing.left_out", games=list(names.values())), file=sys.stderr)


def secrets_error(office: "Office", games: Iterable["Match"]) -> UserError:
    """Makes the error for a command that has nothing to show but secrets."""
    return UserError(office.templates.say("master/playing.secret", games=[each.game.name for each in games]))


class LogWatch:
    """Says once why the daemon's log is quiet. With --truth, records that it is not, in each game once."""

    def __init__(self, office: "Office", truth: bool) -> None:
        self._office, self._truth = office, truth
        self._known: set[int] = set()

    def check(self) -> None:
        """Looks for games in which a GM has come to play. After a fault, the next check does."""
        from sqlalchemy.exc import SQLAlchemyError

        from gm.judge.play.sight import record_looks
        from gm.judge.stakes import games_with_playing_gm
        from gm.store.codec import Unreadable

        office = self._office
        if self._known and not self._truth:
            return
        with suppress(SQLAlchemyError, Unreadable):
            with office.database.reading() as session:
                new = games_with_playing_gm(session, office.config.judge.masters) - self._known
            if new and self._truth:
                record_looks(office, sorted(new), "run, from then on")
            elif new:
                log.info("%s", office.templates.say("master/playing.quiet_log"))
            self._known |= new

"""The commands that look at games."""

import json
from pathlib import Path
from typing import Annotated

import typer

from gm.cli.context import office_of, print_table, printable, reading_game
from gm.errors import UserError

Name = Annotated[str, typer.Argument(metavar="NAME", help="The game.")]
Unplayed = Annotated[
    list[str] | None, typer.Option(metavar="POWER", help="A power to leave without a player.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def list_games(context: typer.Context, as_json: AsJson = False) -> None:
    """List the games, with their deadlines and what needs attention."""
    from gm.judge.match import Match
    from gm.judge.status.overview import list_entry, list_row
    from gm.store.games import select_games

    with office_of(context) as office, office.database.reading() as session:
        matches = [Match(office, session, game) for game in session.scalars(select_games())]
        if as_json:
            print(json.dumps([list_entry(match) for match in matches]))
        elif matches:
            print_table(("GAME", "STATUS", "PHASE", "DEADLINE", "NEEDS ATTENTION"), [*map(list_row, matches)])
        else:
            print("There are no games. Make one with `gm game new`.")


def show(
    context: typer.Context,
    name: Name,
    as_json: AsJson = False,
    with_orders: Annotated[
        bool, typer.Option("--orders/--no-orders", help="Show the orders on file.")
    ] = True,
) -> None:
    """Show a game: its deadline, seats, true position and orders on file."""
    from gm.judge.status.overview import game_json, game_text

    with reading_game(context, name) as match:
        print(json.dumps(game_json(match)) if as_json else game_text(match, with_orders).rstrip())


def orders(
    context: typer.Context,
    name: Name,
    power: Annotated[str, typer.Argument(metavar="POWER")],
    phase: Annotated[str | None, typer.Option(help="A past phase, such as S1901M.")] = None,
) -> None:
    """Trace a power's orders to the letters that gave them, with their arrival times."""
    from sqlalchemy import select

    from gm.judge.status.overview import order_sources
    from gm.notation.names import read_phase, read_power
    from gm.store.rounds import Opening, Round

    with reading_game(context, name) as match:
        whose = read_power(power, match.board)
        wanted = read_phase(phase, match.phase) if phase else match.phase
        if whose is None:
            raise UserError(f"{power!r} is not a power; they are {', '.join(match.board.powers)}.")
        every = match.session.scalars(select(Round).where(Round.game_id == match.game.id).order_by(Round.id))
        rounds = [each for each in every if wanted in each.course.phases and each.opening != Opening.IMPORT]
        if not rounds:
            raise UserError(f"{match.game.name} has had no deadline for {phase or wanted}.")
        for each in rounds:
            given, standing = order_sources(match, each, whose)
            print(f"{whose}, {wanted}{' (rolled back)' if each.undone else ''}")
            for source in given:
                filing = source.filing
                origin = f"letter {filing.letter_id}" if filing.letter_id else "no letter"
                by = f", entered by {filing.by_master}" if filing.by_master else ""
                print(f"  {filing.arrived:%Y-%m-%d %H:%M:%S} UTC, {origin}{by}:")
                print(*(f"    {line}" for line in ["CLEAR"] * filing.clears + source.lines), sep="\n")
            print("  Standing:", *(f"    {line}" for line in standing or ["none"]), sep="\n")
    print("Read a letter with `gm mail show NUMBER`.")


def log(context: typer.Context, name: Name) -> None:
    """List what the masters have done to a game, and what the judge did in their place."""
    from sqlalchemy import select

    from gm.store.games import Action

    with reading_game(context, name) as match:
        query = select(Action).where(Action.game_id == match.game.id).order_by(Action.id)
        actions = match.session.scalars(query)
        rows = [(f"{each.at:%Y-%m-%d %H:%M:%S}", each.who, each.what) for each in actions]
    print_table(("TIME (UTC)", "WHO", "WHAT"), rows)


def export(
    context: typer.Context,
    name: Name,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="The file. By default NAME.html; JSON is printed.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A scenario for `gm adjudicate --json`.")] = False,
    truth: Annotated[
        bool, typer.Option("--truth", help="Include the secrets of an unfinished game.")
    ] = False,
) -> None:
    """Write the game as a replay for a browser, in one file."""
    from gm.judge.play.history import edits_of, replay_of, turns_of
    from gm.reports.replay import render_replay
    from gm.scenario.export import export_scenario

    with reading_game(context, name) as match:
        game = match.game
        if not as_json:
            text = render_replay(match.office.templates, replay_of(match, truth))
            out = out or Path(f"{game.name}.html")
        elif not (match.public.whole_board or truth):
            raise UserError(
                "The scenario of an unfinished blind game holds all its secrets. To have it, add --truth."
            )
        else:
            outcomes = [outcome for turn in turns_of(match) for outcome in turn.outcomes]
            scenario = export_scenario(game.name, game.settings, outcomes, edits_of(match), match.origin)
            text = json.dumps(scenario)
    if out:
        try:
            out.write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise UserError(f"{out} cannot be written: {error.strerror}.") from None
    print(printable(str(out)) if out else text)

"""The reader on boards whose names are words, whose years are short, and whose powers have long names."""

import pytest

from gm.notation.conditions import And, Branch, Conditional, Not, Owns, UnitIn
from gm.notation.names import read_phase, read_place, read_powers
from gm.notation.reader import read_orders
from gm.notation.samples import samples_of
from gm.notation.writing import write_entries, write_order
from gm.rules.board import add_board, load_board
from gm.rules.boards.files import built_in_names
from gm.rules.legality import check_convoy, check_move
from gm.rules.orders import Build, Convoy, Disband, Hold, Move, Remove, Retreat, Support
from gm.rules.phase import Phase, Step
from gm.rules.units import Kind, Unit, province_of
from gm.views.view import Dislodged, View
from tests.own_boards import AWKWARD, AWKWARD_TEXT, ITALY

MED = load_board("ancient-med")
EVERY_MAP = [load_board(), MED, ITALY, AWKWARD]


def view_of(board, units, step=Step.SPRING_MOVES, power=None, **more):
    power = power or board.powers[0]
    if isinstance(units, str):
        units = [Unit(power, Kind(each[0]), each[2:]) for each in units.split(", ")]
    centers = more.pop("centers", board.first_owners)
    standing = {each.province: each for each in units}
    return View(board, power, False, Phase(board.first_year, step), standing, centers, **more)


def legal_orders(board):
    """Yields every order that can be legal on a board, each with a View in which it is."""
    power, anywhere = board.powers[0], load_board(board.key, builds_anywhere=True)
    units = [Unit(power, kind, place) for kind in Kind for place in board.moves[kind]]
    fleets = [Unit(power, Kind.FLEET, at) for at in sorted(board.waters)]
    armies = [each for each in units if each.kind is Kind.ARMY and board.is_coastal(each.place)]
    for unit in units:
        alone, steps = view_of(board, [unit]), tuple(board.steps(unit))
        yield from ((order, alone) for order in (Hold(unit), *(Move(unit, to) for to in steps)))
        beaten = view_of(
            board, [], Step.SPRING_RETREATS, dislodged=(Dislodged(unit, board.powers[1], steps),)
        )
        yield from (
            (order, beaten) for order in (*(Retreat(unit, to) for to in steps), Disband(unit)) if steps
        )
        yield Remove(unit), view_of(board, [unit], Step.WINTER, centers={})
        if unit.province in board.centers:
            yield Build(unit), view_of(anywhere, [], Step.WINTER, centers={unit.province: power})
        reach = set(map(province_of, steps))
        for other in (each for each in units if each.province != unit.province):
            places = [None] * (other.province in reach) + sorted(
                reach & set(map(province_of, board.steps(other)))
            )
            both = view_of(board, [unit, other]) if places else None
            yield from ((Support(unit, other.kind, other.place, to), both) for to in places)
    for army in armies:
        carriers = [each for each in fleets if each.place != army.place]
        view = view_of(board, [army, *carriers])
        waters = board.convoy_waters(view.units)
        for to in (each.place for each in armies if each != army):
            if not check_move(board, move := Move(army, to, via_convoy=True), waters):
                yield move, view
                # A convoy reads the same in every sea, so those at the two ends are enough.
                ends = board.neighbours[army.place] | board.neighbours[to]
                convoys = (Convoy(each, army.place, to) for each in carriers if each.place in ends)
                yield from ((each, view) for each in convoys if not check_convoy(board, each, waters))


def with_ids(order, board):
    """Writes an order as programs do, with ids in small letters."""
    words = write_order(order, board).replace("(", "/").replace(")", "").split()
    return " ".join(each if len(each) == 1 else each.lower() for each in words)


@pytest.mark.parametrize("board", EVERY_MAP, ids=repr)
def test_every_legal_order_reads_back_as_itself(board):
    wrong, count = [], 0
    for order, view in legal_orders(board):
        for text in (write_order(order, board), with_ids(order, board)):
            reading, count = read_orders(text, view), count + 1
            if reading.entries != {view.phase: (order,)} or reading.problems:
                wrong.append(text)
    assert wrong[:20] == [] and count > 500


@pytest.mark.parametrize("board", EVERY_MAP[1:], ids=repr)
def test_every_name_is_read_alone_in_full_and_in_a_condition(board):
    for at, name in board.names.items():
        assert {read_place(each, board) for each in (at, name, name.upper(), board.short_names[at])} == {at}
        unit = next(Unit(board.powers[0], kind, at) for kind in Kind if board.can_stand(kind, at))
        view = view_of(board, [unit])
        assert read_orders(write_order(Hold(unit), board, in_full=True), view).entries == {
            view.phase: (Hold(unit),)
        }
        tests = [UnitIn(at, enemy=True), Not(UnitIn(at, view.power, kind=unit.kind))]
        tests += [Owns(power, at) for power in board.powers if at in board.centers]
        for test in (*tests, And(tuple(tests[:2]))):
            entry = Conditional((Branch(test, (Hold(unit),)),))
            text = "\n".join([f"PHASE Fall {board.first_year}", *write_entries([entry], view)])
            assert list(read_orders(text, view).entries.values()) == [(entry,)], text


EGYPT = "A mem, A the, F ale, F got, A ill, A bit, F sad, F min, A pet"


def orders_in(text, view):
    reading = read_orders(text, view)
    return [line for entries in reading.entries.values() for line in write_entries(entries, view)]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("a the-bay, a mem-the, f ale s a mem-the", "A The - Bay; A Mem - The; F Ale S A Mem - The"),
        ("the - bay mem - the", "A The - Bay; A Mem - The"),
        ("Mem to The, The to Bay", "A Mem - The; A The - Bay"),
        ("ill to dal\ngot holds", "A Ill - Dal; F GOT H"),
        ("move the army in Thebes to the Sinai", "A The - Sii"),
        ("MOVE THE ARMY IN THEBES TO THE SINAI", "A The - Sii"),
        ("Move The Army In Thebes To The Sinai", "A The - Sii"),
        ("Well, here are my orders. Please move the army in Thebes to the\nSinai", "A The - Sii"),
        ("Mem supports the A in Thebes", "A Mem S A The"),
        ("the fleet in got moves to the Libyan Sea", "F GOT - LIB"),
        ("Ill move Mem to Bayuda", "A Mem - Bay"),
        ("A THB - SIN", "A The - Sii"),
        ("Spring 1\nF Alex - Pelusium", "F Ale - GOP"),
    ],
)
def test_a_name_that_is_a_word_is_read_where_a_place_can_stand(text, orders):
    assert orders_in(text, view_of(MED, EGYPT, power="Egypt")) == orders.split("; ")


@pytest.mark.parametrize("step", [Step.SPRING_MOVES, Step.WINTER])
@pytest.mark.parametrize(
    "chat",
    [
        "I got a bit sad",
        "I'm a bit sad",
        "A bit sad.",
        "Sad to say, I got ill.",
        "Give me a min",
        "Wait a bit",
        "Just a bit.",
        "A bit.",
        "Sorry, a bit.",
        "Am I annoyed? A bit.",
        "I'll drop a bit",
        "Got it, thanks",
        "Got to go",
        "My fleet got to Sicily.",
        "My pet is ill",
        "Hold the line!",
        "The retreats are next",
        "Memphis supports the hold",
        "When I have had some more time to think I will move Memphis to the",
    ],
)
def test_chat_orders_nothing(chat, step):
    view = view_of(MED, EGYPT, step, power="Egypt")
    assert [each for each in orders_in(chat, view) if "???" not in each] == []


@pytest.mark.parametrize(
    ("text", "orders", "offered"),
    [
        ("F Ale to the\nEgyptian Sea", ["F Ale - EGY"], []),
        ("F ALE TO THE\nEGYPTIAN SEA", ["F Ale - EGY"], []),
        ("Mem - Cyr, Ale to the\nLibyan Sea", ["A Mem - Cyr", "F Ale - LIB"], []),
        ("Mem supports the\nfleet in Alexandria", ["A Mem S F Ale"], []),
        ("Mem - Cyr, Ale to the\nNile", ["A Mem - Cyr"], ["F Ale - The"]),
        ("Mem supports the\nfleet in Alexandria to Cyrene", ["F Ale - Cyr"], ["A Mem S A The"]),
        ("mem to the\nale to egy", ["A Mem - The", "F Ale - EGY"], []),
        ("mem to the\n\nBob", ["A Mem - The"], []),
        ("mem - the\nBob", ["A Mem - The"], []),
        ("Mem to The\nBob", ["A Mem - The"], []),
    ],
)
def test_a_word_that_may_lead_on_to_the_next_line_is_joined_or_asked_about(text, orders, offered):
    view = view_of(MED, EGYPT, power="Egypt")
    assert orders_in(text, view) == orders
    doubts = read_orders(text, view).doubts
    assert [line for doubt in doubts for line in write_entries(doubt.entries, view)] == offered


def test_a_line_that_ends_in_the_goes_on_where_that_is_no_name():
    assert orders_in("F Nap to the\nIonian Sea", view_of(load_board(), "F nap")) == ["F Nap - ION"]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Hold for now", []),
        ("HOLD FOR NOW", []),
        ("Hold for today", []),
        ("A And: hold for now", ["A And H"]),
        ("A for holds for now", ["A For H"]),
        ("A And to for now", ["A And - For"]),
        ("hold for", ["A For H"]),
    ],
)
def test_a_phrase_that_begins_with_a_name_stays_a_phrase(text, orders):
    assert orders_in(text, view_of(AWKWARD, "A for, A and")) == orders


def test_the_initials_of_one_power_do_not_name_two():
    text = AWKWARD_TEXT.replace("The Two Sicilies", "West Indies")
    board = add_board("initials", {"board.toml": text.replace("[powers.Warsaw]", "[powers.Austria]")})
    assert [read_powers(each, board) for each in ("WI", "W.I.", "wi", "Austria, WI")] == [None] * 4
    assert read_powers("W, I", board) == ("West Indies", "Île-de-France")
    assert read_powers("WA", board) == ("West Indies", "Austria")


def test_initials_that_the_board_gives_as_a_name_are_read():
    files = {"board.toml": AWKWARD_TEXT, "names.toml": '[powers]\n"The Two Sicilies" = "ts"'}
    assert read_powers("TS", add_board("named-initials", files)) == ("The Two Sicilies",)


def test_an_army_is_convoyed_to_from_and_through_a_port():
    view = view_of(MED, "A sag, F bal, F lig")
    assert orders_in("A Sag - Cor via Bal, LIG\nBaleares convoys Saguntum to Corsica", view) == [
        "A Sag - Cor via convoy",
        "F Bal C A Sag - Cor",
    ]
    assert orders_in("Balearics to Massilia", view_of(MED, "A bal, F lig")) == ["A Bal - Mas"]


@pytest.mark.parametrize(
    ("board", "heading", "code"),
    [
        (MED, "Fall 1", "F1M"),
        (MED, "F1", "F1M"),
        (MED, "S2M", "S2M"),
        (MED, "Fall 12", "F12M"),
        (MED, "S0003M", "S3M"),
        (MED, "Spring 60", "S60M"),
        (MED, "Orders for Spring 4 AD:", "S4M"),
        (MED, "PHASE Fall of year 4", "F4M"),
        (AWKWARD, "Fall 801 orders", "F801M"),
        (ITALY, "F55", "F1455M"),
        (load_board("1898"), "S99", "S1899M"),
        (load_board("1898"), "Fall '00", "F1900M"),
    ],
)
def test_a_heading_names_a_year_of_its_own_board(board, heading, code):
    view = view_of(board, board.opening)
    order = write_order(Hold(view.own_units[0]), board)
    assert list(read_orders(f"{heading}\n{order}", view).entries) == [Phase.from_code(code)]
    assert read_phase(code) == Phase.from_code(code)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Milan to Mantua", ["A Mil - Man"]),
        ("Milan: hold", ["A Mil H"]),
        ("Milan: Pav - Milan", ["A Pav - Mil"]),
        ("Milan moves Pavia to Mantua", ["A Pav - Man"]),
        ("A Pav H\nRegards, Milan", ["A Pav H"]),
        ("Padua:\nA Pav H", []),
        ("Papal States:\nA Pav H", []),
    ],
)
def test_a_power_that_is_named_like_a_place(text, orders):
    assert orders_in(text, view_of(ITALY, ITALY.opening)) == orders


@pytest.mark.parametrize(
    ("text", "orders", "offered"),
    [
        ("Removals:\nMilan", ["mil"], []),
        ("Removals: Milan", ["mil"], []),
        ("Removals:\nMilan\nPavia", ["pav"], ["mil"]),
        ("Removals:\nPavia\nMilan", ["pav"], ["mil"]),
        ("Removals:\nPavia\n\nMilan", ["pav"], []),
        ("Removals:\nMilan:\nA Pav", ["pav"], []),
    ],
)
def test_a_power_in_a_list_of_removals_is_its_place(text, orders, offered):
    assert removals_in(text, view_of(ITALY, "A mil, A pav", Step.WINTER, centers={})) == (orders, offered)


def removals_in(text, view):
    """Returns the places of the removals that are taken, and of those that are only offered."""
    reading = read_orders(text, view)
    taken = [each.unit.place for each in reading.entries.get(view.phase, ())]
    return taken, [each.unit.place for doubt in reading.doubts for each in doubt.entries]


@pytest.mark.parametrize(
    ("text", "orders", "offered"),
    [
        ("A bit.", [], ["bit"]),
        ("A Bit", ["bit"], []),
        ("remove A bit", ["bit"], []),
        ("Removals:\nA bit", ["bit"], []),
    ],
)
def test_a_removal_that_may_be_plain_english_is_only_offered(text, orders, offered):
    assert removals_in(text, view_of(MED, EGYPT, Step.WINTER, "Egypt")) == (orders, offered)


def test_a_saying_does_not_share_the_order_after_it():
    assert orders_in("Wait a bit, A Mem H", view_of(MED, EGYPT, power="Egypt")) == ["A Mem H"]


def test_a_signature_removes_no_unit():
    view = view_of(ITALY, ITALY.opening, Step.WINTER, centers={"gen": "Milan"})
    assert orders_in("Remove A Pav\n\nMilan", view) == ["Remove A Pav"]


@pytest.mark.parametrize(
    ("board", "text", "powers"),
    [
        (ITALY, "the papal states and M", ("Papal States", "Milan")),
        (ITALY, "Papal-States, Padua", ("Papal States", "Padua")),
        (ITALY, "P", None),
        (ITALY, "MP", None),
        (AWKWARD, "ile de france, The Two Sicilies", ("Île-de-France", "The Two Sicilies")),
        (AWKWARD, "IW", ("Île-de-France", "Warsaw")),
        (MED, "CR", ("Carthage", "Rome")),
        (MED, "PER", None),
    ],
)
def test_lists_of_powers(board, text, powers):
    assert read_powers(text, board) == powers


@pytest.mark.parametrize("board", [*map(load_board, built_in_names()), ITALY, AWKWARD], ids=repr)
def test_the_examples_of_help_are_legal_on_their_board(board):
    s = samples_of(board)

    def units(*samples):
        return ", ".join(f"{each.short[0]} {read_place(each.full[2:], board)}" for each in samples)

    for orders, standing in [
        (
            [f"{s.mover.short} - {s.to.short}", f"{s.helper.short} S {s.mover.short} - {s.to.short}"],
            (s.mover, s.helper),
        ),
        ([f"{s.arrived.short} - {s.retreat.short}"], (s.arrived,)),
        ([f"{s.retreated.short} - {s.onward.short}"], (s.retreated,)),
        ([f"{s.carrier.short} C {s.passenger.short} - {s.landing.short}"], (s.carrier, s.passenger)),
    ]:
        view = view_of(board, units(*standing))
        assert orders_in("\n".join(orders), view) == orders
        assert not read_orders("\n".join(orders), view).problems

"""Answers what a letter says in its writer's own words, and passes the rest on to the GM."""

from collections.abc import Sequence

from gm.judge.commands.player import board, questions
from gm.judge.commands.player.to_gm import pass_on
from gm.judge.commands.player.wishes import answer_wish
from gm.judge.commands.request import Refused, Request
from gm.letters.everyday.details import about_places
from gm.letters.everyday.meanings import FOR_GM, FOR_RIVAL, Sentence, Want
from gm.letters.letter import Answering, Letter
from gm.letters.verbs import Command, Verb
from gm.rules.phase import Stage

_MOST_ANSWERS, _LONGEST_QUESTION = 6, 20_000
_WISHES = (*FOR_RIVAL, Want.ABSENCE, Want.COMMAND, Want.JOIN)
_UNANSWERED = (*FOR_GM, Want.THANKS, Want.ROBOT, Want.CHATTER)


def words_are_alone(request: Request, letter: Letter) -> bool:
    """Whether the writer's own words are all that there is to answer."""
    has_more = letter.commands or letter.reply or letter.unclear or request.refusals or request.answers
    return not (has_more or request.orders_in(letter).reading.has_attempt)


def answer_everyday(request: Request, letter: Letter, sentences: Sequence[Sentence], alone: bool) -> None:
    """Deals with the sentences that are neither orders nor commands, once the orders are taken."""
    wants = {each.want for each in sentences} - {Want.CHATTER}
    wanted = [each for each in sentences if each.want not in _UNANSWERED]
    wanted += [each for each in sentences if each.want is Want.PERSON and each.topic]
    wanted = [each for each in wanted if not _is_done(each, letter)]
    for sentence in list({_same_question(each): each for each in wanted}.values())[:_MOST_ANSWERS]:
        try:
            _answer(request, sentence)
        except Refused as refusal:
            request.answers.append(str(refusal))
    kind = "" if not wanted else "wish" if wanted[0].want in _WISHES else "answered"
    lists_orders = any(each.want is Want.ORDERS and not each.topic for each in wanted)
    if passed := pass_on_requests(request, letter, alone, players_extend(request, letter)):
        kind = passed
    elif wanted and not (request.is_master or request.bears_on_orders or lists_orders):
        request.say("answers/everyday.ask_again")
    elif wants and not wanted and alone and wants.isdisjoint(FOR_GM):
        request.say("answers/everyday.thanks")
        kind = "thanks"
    if kind:
        request.topic = request.words("answers/everyday.topic", kind=kind)


def players_extend(request: Request, letter: Letter) -> Command | None:
    """Returns an EXTEND that is a request to the GM, since its writer is none."""
    return None if request.is_master else letter.first(Verb.EXTEND)


def pass_on_requests(request: Request, letter: Letter, alone: bool, extend: Command | None = None) -> str:
    """Passes a letter's words on if any is for the GM, and returns the kind of answer that their writer got.

    Only its orders for an open phase are kept back, and the cut is shown.
    """
    offered = [each.line for each in request.receipt.doubts] if request.receipt else []
    is_asked_again = letter.setting.answering is Answering.WHOSE_WORDS and bool(request.questions)
    is_asked = any(
        each.want is Want.PERSON
        or (each.want is Want.UNKNOWN and each.text not in offered and not is_asked_again)
        for each in letter.sentences(alone)
    )
    if request.disclosure.everything or not (extend or is_asked):
        return ""
    runs = [
        each or request.words("answers/everyday.orders_cut") for each in letter.words_for_gm(alone, offered)
    ]
    text = "\n".join([extend.line, *runs] if extend else runs)
    if len(text) > _LONGEST_QUESTION:
        text = f"{text[:_LONGEST_QUESTION]}\n{request.words('answers/everyday.too_long')}"
    return pass_on(request, text)


def _is_done(sentence: Sentence, letter: Letter) -> bool:
    """Whether the letter also has the command that a sentence speaks of."""
    done = {each.verb.value for each in letter.commands}
    topic = "resign" if sentence.topic == "leaving" else sentence.topic
    return (topic if sentence.want in (Want.COMMAND, Want.PERSON) else sentence.want.value) in done


def _same_question(sentence: Sentence) -> tuple[object, ...]:
    return sentence.want, sentence.topic, sentence.words.places, sentence.words.powers


def _answer(request: Request, sentence: Sentence) -> None:
    match sentence.want:
        case Want.DEADLINE:
            questions.say_time_left(request)
        case Want.ORDERS if request.power and request.match.under_way and sentence.topic:
            questions.say_what_to_send(request)
        case Want.ORDERS if request.power and request.match.under_way:
            request.list_orders()
        case Want.ORDERS | Want.POSITION:
            questions.answer_position(request)
        case Want.PLAYERS:
            questions.name_players(request, sentence.words.powers)
        case Want.MAP:
            questions.show_map(request, Command(Verb.MAP))
        case Want.RESULTS:
            questions.show_last_results(request)
        case Want.HELP:
            questions.show_help(request, Command(Verb.HELP))
        case Want.RULES:
            questions.show_rules(request, Command(Verb.RULES, sentence.topic))
        case Want.WHY:
            board.explain_orders(request, [at for each in sentence.words.places for at in each])
        case Want.MOVES | Want.BORDERS | Want.REACH | Want.NAME:
            _answer_about_places(request, sentence)
        case _:
            answer_wish(request, sentence)


def _answer_about_places(request: Request, sentence: Sentence) -> None:
    words = sentence.words
    places = [at for each in words.places for at in each][:_MOST_ANSWERS]
    about = about_places(sentence)
    if sentence.topic == "build":
        board.say_if_buildable(request, places, about.kind)
    elif not places and about.where_to_build and not _is_winter(request):
        questions.show_rules(request, Command(Verb.RULES, "builds"))
    elif not places:
        board.list_moves(request, about.kind)
    elif sentence.want is Want.REACH:
        board.describe_place(request, places[-1], "reach")
    elif sentence.want is Want.NAME or len(places) > len(words.places):
        for at in places:
            board.describe_place(request, at, "name")
    elif sentence.want is Want.MOVES and len(places) == 1 and about.names_target:
        board.say_who_can_go(request, places[0], about.whose, about.kind, retreating=about.about_retreat)
    elif sentence.want is Want.MOVES:
        board.say_if_possible(request, places)
    elif len(places) > 1:
        board.say_if_adjacent(request, places[0], places[1])
    else:
        board.describe_place(request, places[0], "name")


def _is_winter(request: Request) -> bool:
    return request.match.phase.stage is Stage.ADJUSTMENT

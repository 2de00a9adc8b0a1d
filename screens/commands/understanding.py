"""What a typed text means as a command: one thing, several things to choose between, or nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.viewer import Viewer
from rulebook.dice import Pool
from rulebook.errors import RuleError
from screens.commands import conditions, days, grammar, health, jotting, money, rolls, spelling, tables, tracks
from screens.commands.command import Command, Preview
from screens.commands.grammar import Matcher, Values, Words
from screens.commands.vocabulary import Vocabulary

COMMANDS = (
    health.HURT,
    health.HEAL,
    money.PAY,
    money.CHARGE,
    money.PAYS,
    money.SPLIT,
    tracks.ADVANCE,
    days.PASS,
    rolls.TALLY,
    rolls.DICE,
    rolls.TEST,
    tables.TABLE,
    conditions.CONDITION,
)
LONGEST_COMMAND = 120
MOST_WORDS = 14
MOST_READINGS = 8

_LIKE_DICE = re.compile(r"[0-9]*d[0-9%].*", re.IGNORECASE)


@dataclass(frozen=True)
class Understanding:
    previews: list[Preview] = field(default_factory=list)
    has_more: bool = False
    problem: str = ""
    """Why a text that looks like a command is none."""
    correction: str = ""
    """The command that it would be, but for a slip of the finger."""


def understand(viewer: Viewer, text: str, meant: str = "") -> Understanding:
    """`meant` is the key of the reading that the GM picked, if there were several."""
    words = grammar.words_of(text)
    if not viewer.is_gm or not words:
        return Understanding()
    if jotting.note_in(text):
        return Understanding([jotting.preview(text)])
    if len(text) > LONGEST_COMMAND or len(words) > MOST_WORDS:
        return Understanding(problem=f"A command has at most {LONGEST_COMMAND} characters and {MOST_WORDS} words.")
    known = Vocabulary(viewer)
    if known.person(words):  # "Old Hunter" is someone to find, not Old's test of Hunter.
        return Understanding()
    readings: dict[str, tuple[Command, Values]] = {}
    for command, values in _best_readings(known, words):
        readings.setdefault(_key(command, values), (command, values))
        if len(readings) > MOST_READINGS:
            break
    if not readings:
        return Understanding(problem=_problem(known, words), correction=_correction(viewer, known, words))
    if meant in readings:
        readings = {meant: readings[meant]}
    previews = []
    for key, (command, values) in list(readings.items())[:MOST_READINGS]:
        preview = command.preview(viewer, values)
        preview.key = key
        previews.append(preview)
    return Understanding(previews, has_more=len(readings) > MOST_READINGS)


def _best_readings(known: Vocabulary, words: Words) -> Iterator[tuple[Command, Values]]:
    found = [
        (command, fit) for command in COMMANDS for fit in grammar.fits(words, command.slots(known), command.fillers)
    ]
    best = min((fit.looseness for _, fit in found), default=None)
    for command, fit in found:
        if fit.looseness == best:
            for values in fit.readings():
                yield command, values


def _key(command: Command, values: Values) -> str:
    return " ".join([command.name, *(f"{name}:{values[name]}" for name in sorted(values))])


def _correction(viewer: Viewer, known: Vocabulary, words: Words) -> str:
    command = _command_meant(known, words) or rolls.TEST
    strays = grammar.strays(words, command.slots(known), command.fillers)
    if not 0 < len(strays) < len(words):
        return ""
    mended = spelling.mended(viewer, words, strays)
    if mended == words or not any(_best_readings(known, mended)):
        return ""
    return " ".join(mended)


def _problem(known: Vocabulary, words: Words) -> str:
    """Empty if the words look like no command, and so are only something to search for."""
    command = _command_meant(known, words)
    if not command:
        return ""
    if command is rolls.DICE:
        return _problem_with_dice(words)
    strays = grammar.strays(words, command.slots(known), command.fillers)
    if strays and strays[0][0].isalpha():
        return f"“{strays[0]}” is not {command.expects}. {command.usage}"
    return command.usage


def _command_meant(known: Vocabulary, words: Words) -> Command | None:
    def has_whole_word(matcher: Matcher) -> bool:
        matches = [matcher((word,)) for word in words]
        return any(match and not match.shortened for match in matches)

    if any(_LIKE_DICE.fullmatch(word) for word in words):
        return rolls.DICE
    for command in COMMANDS:
        if any(slot.name in ("verb", "ask") and has_whole_word(slot.match) for slot in command.slots(known)):
            return command
    parts_of_a_test = [known.person_or_party, known.skill, known.rank]
    if sum(has_whole_word(matcher) for matcher in parts_of_a_test) >= 2:
        return rolls.TEST
    return None


def _problem_with_dice(words: Words) -> str:
    for word in filter(_LIKE_DICE.fullmatch, words):
        try:
            Pool.parse(word)
        except RuleError as refusal:
            return refusal.message
    return "Dice are rolled on their own, like “2d6+1”, “secret d20”, or “2d6 rolled 7” for real dice."

"""What each column of a file may hold. A file can be edited by hand, so nothing in it is taken on trust."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.log.facts import Happened
from campaigns.text.alphabet import UNSTORABLE
from rulebook import blackjack, pyramid, searches
from rulebook.dice import MOST_DICE, MOST_SIDES
from rulebook.errors import RuleError
from rulebook.hexes import Flank, Hex
from rulebook.ladder import HIGHEST_TOP, LAST, Ladder, faults

Test = Callable[[Any], bool]

LARGEST = 2**53
"""The largest whole number that every reader of JSON holds exactly."""
INTEGER_RANGES = {
    "SmallIntegerField": (-(2**15), 2**15 - 1),
    "IntegerField": (-(2**31), 2**31 - 1),
    "BigIntegerField": (-(2**63), LARGEST),
    "PositiveSmallIntegerField": (0, 2**15 - 1),
    "PositiveIntegerField": (0, 2**31 - 1),
    "PositiveBigIntegerField": (0, LARGEST),
}
"""What PostgreSQL can store, so that both databases take the same files."""


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and not UNSTORABLE.search(value)


def _is_switch(value: Any) -> bool:
    return isinstance(value, bool)


def _number(least: int = -LARGEST, most: int = LARGEST) -> Test:
    return lambda value: type(value) is int and least <= value <= most


def _one_of(options: Iterable[object]) -> Test:
    allowed = list(options)  # Not a set, since a file's value may be unhashable.
    return lambda value: value in allowed


def _list_of(test: Test, least: int = 0) -> Test:
    return lambda value: isinstance(value, list) and len(value) >= least and all(map(test, value))


def _tuple_of(*tests: Test) -> Test:
    return lambda value: (
        isinstance(value, list)
        and len(value) == len(tests)
        and all(test(item) for test, item in zip(tests, value, strict=True))
    )


def _record(**tests: Test) -> Test:
    return lambda value: (
        isinstance(value, dict) and value.keys() == tests.keys() and all(tests[key](value[key]) for key in value)
    )


def _or_nothing(test: Test) -> Test:
    return lambda value: value is None or test(value)


def _is_word(value: Any) -> bool:
    """One that can stand as the name of a CSS class."""
    return isinstance(value, str) and bool(re.fullmatch("[a-z-]*", value))


def _is_figure(value: Any) -> bool:
    return value is None or _number(-9999, 9999)(value)


def _is_shape(value: Any) -> bool:
    with suppress(RuleError):
        return not value or bool(pyramid.parse_shape(value))
    return False


def _is_term(value: Any) -> bool:
    """A rule may count a yes as 1. That is only ever shown, and must never keep a campaign from being imported."""
    return isinstance(value, int) and abs(value) <= LARGEST


_TERM = _record(label=_is_text, value=_is_term, ruling=_is_term)
_SECRET_TERM = _record(label=_is_text, value=_is_term, ruling=_is_term, gm_label=_is_text)
_TERMS = _list_of(_TERM)
_RULINGS = _record(
    major=_number(-99, 99), minor=_number(-99, 99), set_dv=_is_figure, set_damage=_is_figure, past_range=_is_switch
)
_CARDS = _list_of(_one_of(set(blackjack.new_shoe())))
_DESCRIPTOR = _one_of(["", "physical", "mental", "social"])
_MONOGRAM = _record(hue=_is_word, field=_is_word, letters=_is_text)
_PORTRAIT = _record(hue=_is_word, field=_is_word, letters=_is_text, picture_id=_or_nothing(_number(1)))
_CREST = _or_nothing(lambda value: _MONOGRAM(value) or _PORTRAIT(value))
_ROLL = _record(
    who=_is_text,
    what=_is_text,
    sides=_list_of(_number(1, MOST_SIDES)),
    faces=_list_of(_number(1, MOST_SIDES)),
    bonus=_number(),
    total=_number(),
    bonus_name=_is_text,
    against=_or_nothing(_number()),
    outcome=_is_text,
    won=_or_nothing(_is_switch),
    critical=_is_switch,
    crest=_CREST,
    purpose=_is_text,
    trier=_is_text,
    triers_purpose=_is_text,
)
_LACKING_IN_OLDER_ROLLS = {"purpose": "", "trier": "", "triers_purpose": ""}
_RUNGS = _list_of(
    _record(name=_is_text, other_names=_list_of(_is_text), notches=_number(), dice=_list_of(_number()), dv=_number())
)


def _is_ladder(value: Any) -> bool:
    return _RUNGS(value) and not any(faults(Ladder.from_json(value).rungs))


_TERMS_OF_A_SEARCH = _record(
    key=_is_text,
    days_a_find=_number(),
    by=_one_of(searches.By),
    rank_found=_or_nothing(_number()),
    least_rank=_number(),
    needs_town=_is_switch,
    name=_is_text,
)


def _are_searches(value: Any) -> bool:
    return _list_of(_TERMS_OF_A_SEARCH)(value) and not any(searches.faults(searches.from_json(value)))


_INSIGHT = _record(
    who=_is_text,
    skill=_is_text,
    tallies_spent=_number(0, HIGHEST_TOP**2),
    notches_before=_number(0, HIGHEST_TOP),
    notches=_number(0, HIGHEST_TOP),
    crest=_CREST,
    ranks=_is_ladder,
)
_NAMED = _record(name=_is_text, model=_is_text, row_id=_or_nothing(_number(1)))
_FACT = _record(
    happened=_one_of(Happened),
    what=_or_nothing(_NAMED),
    who=_list_of(_NAMED),
    others=_list_of(_NAMED),
    amount=_number(),
    before=_number(),
    words=_is_text,
)


def _is_roll(value: Any) -> bool:
    """Its dice have a face each, which that die can show, or no faces at all."""
    if not isinstance(value, dict) or not _ROLL(_LACKING_IN_OLDER_ROLLS | value) or len(value["sides"]) > MOST_DICE:
        return False
    faces, sides = value["faces"], value["sides"]
    return len(faces) in (0, len(sides)) and all(face <= most for face, most in zip(faces, sides, strict=False))


def _is_insight(value: Any) -> bool:
    """An older one has no ranks, and was gained under the printed ones."""
    if not isinstance(value, dict):
        return False
    insight: dict[str, Any] = {"ranks": []} | value
    return _INSIGHT(insight) and insight["notches"] <= Ladder.from_json(insight["ranks"]).top


def _is_hex(value: Any) -> bool:
    return _tuple_of(_number(), _number())(value) and Hex(*value).on_map


SHAPES: dict[str, Test] = {
    "campaigns.Calendar.months": _list_of(_tuple_of(_is_text, _number(1, 999)), least=1),
    "campaigns.Event.reverts": _list_of(_number(1)),
    "campaigns.HouseRules.ranks": _is_ladder,
    "campaigns.HouseRules.searches": _are_searches,
    "campaigns.Line.facts": _list_of(_FACT),
    "campaigns.Line.shown_insight": _is_insight,
    "campaigns.Line.shown_roll": _is_roll,
    "campaigns.Line.working": _list_of(_record(label=_is_text, value=_number(), terms=_TERMS)),
    "characters.Activity.days": _number(1),
    "campaigns.Member.handouts_read": _list_of(_number(0)),
    "characters.Call.rank": _number(0, LAST),
    "characters.Call.rival_faces": _list_of(_number(1, MOST_SIDES)),
    "characters.Character.dents": _list_of(_tuple_of(_number(0), _number(0), _number(0))),
    "characters.Character.later_crowd_days": _list_of(_number(0)),
    "characters.Character.max_injuries": _number(1, 30),
    "characters.Character.shape": _is_shape,
    "cities.CardTable.dealer": _CARDS,
    "cities.CardTable.hole_card": _one_of({"", *blackjack.new_shoe()}),
    "cities.CardTable.shoe": _CARDS,
    "cities.Hand.cards": _CARDS,
    "cities.HiringSearch.descriptor": _DESCRIPTOR,
    "cities.Stay.descriptor": _DESCRIPTOR,
    "combat.Blow.terms": _list_of(lambda value: _TERM(value) or _SECRET_TERM(value)),
    "combat.Fight.foes_starts": _list_of(_is_hex),
    "combat.Fight.party_starts": _list_of(_is_hex),
    "combat.Fighter.aimed_ahead": lambda value: bool(re.fullmatch("([0-9]+(-[0-9]+-[0-9]+)?)?", value)),
    "combat.Fighter.faces_ahead": _list_of(_number(1)),
    "combat.Fighter.flanked": _one_of(Flank),
    "combat.Fighter.rulings": lambda value: value == {} or _RULINGS(value),
    "combat.SavedGround.hexes": _list_of(_is_hex),
    "combat.SavedMap.foes_starts": _list_of(_is_hex),
    "combat.SavedMap.party_starts": _list_of(_is_hex),
    "combat.SavedMap.walls": _list_of(_is_hex),
    "combat.Shot.spot": lambda value: value == [] or _tuple_of(_number(0), _number(0))(value),
}
"""Every JSON column, and those whose field allows more than the game does."""


def reader(field: Any) -> Callable[[Any], Any]:
    """Turns the file's value into the column's, or raises a ValidationError."""
    is_of_type, expected = _type_of(field)
    has_shape = SHAPES.get(str(field))
    choices = _choices_of(field)
    is_parsed = isinstance(field, models.DecimalField | models.DateTimeField)

    def read(value: Any) -> Any:
        if value is None and field.null:
            return None
        if not is_of_type(value):
            raise ValidationError(f"It should be {expected}.")
        if is_parsed:
            value = field.to_python(value)
        if isinstance(value, datetime) and not (value.tzinfo and 1970 <= value.year < 9999):
            raise ValidationError("It should be a time since 1970, with its zone.")
        if (choices and value not in choices) or (has_shape and not has_shape(value)):
            raise ValidationError("It is not a value that the game knows.")
        field.run_validators(value)
        return value

    return read


def _choices_of(field: Any) -> list[Any]:
    """Empty for a field that is not limited to choices."""
    choices = [value for value, _ in field.choices or ()]
    if choices and field.blank:
        choices.append("")
    return choices


def _type_of(field: Any) -> tuple[Test, str]:
    """A test of a value's type, and that type in words."""
    if field.is_relation or field.primary_key:
        return _number(1), "a row's id"
    if isinstance(field, models.BooleanField):
        return _is_switch, "true or false"
    if isinstance(field, models.IntegerField):
        least, most = INTEGER_RANGES[field.get_internal_type()]
        return _number(least, most), f"a whole number from {least} to {most}"
    if isinstance(field, models.JSONField):
        return lambda value: isinstance(value, list | dict), "a list or an object"
    return _is_text, "text"

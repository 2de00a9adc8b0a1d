"""Each kind's columns, and how a cell becomes a model's field and back."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db import models

from campaigns.models.ranks import holds_a_rank
from campaigns.text.alphabet import fold
from campaigns.text.prose import ProseField
from characters.models import Armour, Condition, CreatureKind, Skill, SpecialAbility, Style, Weapon
from cities.models import Block, Hook
from combat.models import GroundKind
from herblore.models import Herb, Part
from journal.queries.spelling import GmSpeller
from rulebook import money
from rulebook.errors import RuleError
from rulebook.house import House
from transfer.spreadsheets.files import tidy
from wares.models import Good

YES = ("yes", "y", "true", "1", "1.0", "1,0", "x")
NO = ("no", "n", "false", "0", "0.0", "0,0")
NONE = "none"
"""Takes a value away, which an empty cell never does."""
NOT_FIELDS = (
    *("city", "neighborhood", "hooks"),
    *("part", "effects", "hidden effects", "effect conditions", "overdose conditions"),
    *("skills", "weapon sets", "belongs to", "owner"),
)
"""The columns that are no field of the row's own."""
_DIGITS = str.maketrans("０１２３４５６７８９．−", "0123456789.-")
OTHER_HEADERS = {
    "discipline": "skill",
    "attribute": "aptitude",
    "damage reduction": "dr",
    "neighbourhood": "neighborhood",
    "maximum injuries": "max injuries",
}
"""Words that surely mean a column."""
EVERYDAY_HEADERS = {
    "price": "cost, entry price, daily entry price, price (bronze), price (b), cost (bronze), cost (b)",
    "damage": "dmg, dam, weapon damage",
    "health": "hp, hit points, hitpoints, health points",
    "max injuries": "injuries, max wounds",
    "dr": "damage resistance, protection, armour, armor",
    "range": "rng, range (hexes)",
    "reach": "reach (hexes)",
    "speed": "move, movement, spd",
    "ammunition": "ammo",
    "bundle": "bundle size, pack, pack size",
    "description": "desc, descr, read aloud",
    "rank": "combat rank",
    "athlete": "athlete rank",
    "shape": "pyramid",
    "size": "size, radius",
    "other names": "other name, aliases, aka",
    "part": "parts, plant part",
    "dose": "dosage, dose (oz), dose (ounces)",
    "effects": "effect",
    "hidden effects": "hidden effect, secret effect, secret effects",
    "city": "town",
    "neighborhood": "district, quarter",
    "kind": "type, block kind, block type",
    "hooks": "hook, plot hook, plot hooks",
    "care": "long term care, fit for long term care",
    "known": "known, known to players",
    "touches": "applies to, tests, affects",
    "major": "major steps",
    "minor": "minor steps",
    "lasts": "duration",
    "weapon sets": "weapon set, sets, weapons",
    "least rank": "minimum rank, min rank",
    "opposing skill": "opposed by, against",
    "per": "uses return, uses per",
    "target": "used on",
    "result": "on success",
}
"""Words that probably mean a column. A file may also use them for a column of its own."""
_EVERYDAY = {word: column for column, words in EVERYDAY_HEADERS.items() for word in words.split(", ")}


def _words(header: str) -> str:
    return " ".join(re.sub(r"[_\-:*]", " ", fold(header)).split())


@dataclass(frozen=True)
class Kind:
    """A kind of world data that a spreadsheet can hold."""

    name: str
    model: Any
    columns: tuple[str, ...]
    nouns: tuple[str, ...]
    """What a header may call the thing itself, in place of “name”."""
    keys: tuple[str, ...]
    """The columns by which a row is matched."""

    def column_of(self, header: str) -> str | None:
        """The column that a header surely means."""
        words = _words(header)
        words = OTHER_HEADERS.get(words, words)
        if words in self.columns and words not in _EVERYDAY:
            return words
        return None

    def guess(self, header: str) -> str | None:
        """The column that a header probably means."""
        words = _words(header).rstrip(".?")
        if words.removesuffix(" name").removesuffix("s") in self.nouns:
            return "name"
        column = _EVERYDAY.get(words, words)
        if column in self.columns:
            return column
        if column == "description" and "text" in self.columns:
            return "text"
        return None

    def field(self, column: str) -> Any:
        """None for the columns that are no field of the row's own."""
        if column == "dose":
            return Part._meta.get_field("dose")
        if column in NOT_FIELDS:
            return None
        return self.model._meta.get_field(column.replace(" ", "_"))

    def is_numeric(self, column: str) -> bool:
        field = self.field(column)
        return isinstance(field, models.IntegerField | models.DecimalField) and not field.choices


def _kind(name: str, model: Any, columns: str, nouns: str, keys: str = "name") -> Kind:
    return Kind(
        name=name,
        model=model,
        columns=tuple(columns.split(", ")),
        nouns=tuple(nouns.split(", ")),
        keys=tuple(keys.split(", ")),
    )


_ALL = (
    _kind(
        "skills",
        Skill,
        "name, aptitude, physical, mental, social, role, label, other names, description, invented",
        nouns="skill, discipline",
    ),
    _kind(
        "weapons",
        Weapon,
        "name, damage, reach, range, skill, ammunition, price, description, invented",
        nouns="weapon, item",
    ),
    _kind("armour", Armour, "name, dr, price, description, invented", nouns="armour, armor, item"),
    _kind("goods", Good, "name, price, bundle, description, secret, invented", nouns="good, item, ware"),
    _kind(
        "creatures",
        CreatureKind,
        "name, rank, health, max injuries, shape, attack, damage, reach, dr, "
        "athlete, aptitude, speed, weight class, description, invented, known, size, injury names",
        nouns="creature, monster, beast, animal",
    ),
    _kind(
        "herbs",
        Herb,
        "name, part, dose, effects, hidden effects, description, invented, effect conditions, overdose conditions",
        nouns="herb, plant",
        keys="name, part",
    ),
    _kind(
        "blocks",
        Block,
        "city, neighborhood, name, kind, purpose, residents, hooks, benefit, price, stillroom, care, revealed, "
        "description",
        nouns="block, place, location",
        keys="city, neighborhood, name",
    ),
    _kind(
        "conditions",
        Condition,
        "name, touches, skills, major, minor, speed, damage, dr, knocks out, lasts, length, secret, description, "
        "invented",
        nouns="condition",
    ),
    _kind("styles", Style, "name, skill, weapon sets, description, invented", nouns="style, fighting style"),
    _kind(
        "abilities",
        SpecialAbility,
        "belongs to, owner, name, text, skill, least rank, difficulty, opposing skill, uses, per, target, result, "
        "condition, amount, invented",
        nouns="ability, miracle",
        keys="belongs to, owner, name",
    ),
    _kind(
        "ground", GroundKind, "name, look, blocked, steps, condition, description, invented", nouns="ground, terrain"
    ),
)
KINDS = {kind.name: kind for kind in _ALL}


def is_text(field: Any) -> bool:
    return isinstance(field, models.CharField | models.TextField)


def key(name: str) -> str:
    """Names match whatever their case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def to_cell(field: Any, value: Any, speller: GmSpeller) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return ""
    if holds_a_rank(field):
        return speller.campaign.rules.house.ladder[value].label
    if isinstance(field, ProseField):
        return tidy(speller.as_typed(value))
    return tidy(str(value))


def hook_line(hook: Hook, speller: GmSpeller) -> str:
    """A block's cell has one line for each hook, however many lines the hook has."""
    return " ".join(to_cell(Hook._meta.get_field("text"), hook.text, speller).split())


def _plain_digits(text: str) -> str:
    """Full-width digits become ordinary ones, and the spaces go from between thousands."""
    text = text.translate(_DIGITS)
    if re.fullmatch(r"[1-9][0-9]{0,2}(\s[0-9]{3})+", text):
        return "".join(text.split())
    return text


def _number(text: str) -> Decimal:
    text = _plain_digits(text)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise RuleError(
            f"“{text}” could mean thousands or decimals. Write it without the separator, or with fewer places."
        )
    if not re.fullmatch(r"[+-]?([0-9]{1,12}([.,][0-9]{0,15})?|[.,][0-9]{1,15})([eE][+-]?0?[0-9])?", text):
        raise RuleError(f"“{text}” is not a number.")
    return Decimal(text.replace(",", "."))


def _whole_number(text: str) -> int:
    number = _number(text)
    if number % 1:
        raise RuleError(f"“{text}” is not a whole number.")
    return int(number)


def _decimal(text: str, places: int) -> Decimal:
    number = _number(text)
    step = Decimal(1).scaleb(-places)
    if number % step:
        raise RuleError(f"“{text}” has more than {places} decimal places.")
    return number.quantize(step)


def _linked(field: Any, text: str, named: dict[str, Any]) -> Any:
    noun = field.related_model._meta.verbose_name
    if key(text) not in named:
        raise RuleError(f"this campaign has no {noun} called “{text}”.")
    row = named[key(text)]
    for name, wanted in field.get_limit_choices_to().items():
        if getattr(row, name) != wanted:
            raise RuleError(f"“{text}” is not a {wanted} {noun}.")
    return row


def _choice(field: Any, text: str) -> str:
    """By its stored word, or as the site's forms word it."""
    for value, label in field.choices:
        if key(text) in (value, key(label)):
            return str(value)
    options = [value or NONE for value, _ in field.choices]
    raise RuleError(f"“{text}” is not one of {', '.join(options)}.")


def can_be_none(field: Any) -> bool:
    return bool(field.null or (field.blank and field.choices))


def from_cell(field: Any, text: str, house: House, named: dict[str, Any]) -> Any:
    """`named` holds the rows that a foreign key's cell may name, by `key`. Only a text's cell may be empty."""
    if not text:
        return ""
    try:
        return _value(field, text, house, named)
    except RuleError:  # A rank or a row that is called None comes first.
        if key(text) == NONE and can_be_none(field):
            return None if field.null else ""
        raise


def _value(field: Any, text: str, house: House, named: dict[str, Any]) -> Any:
    if isinstance(field, models.BooleanField):
        if text.lower() not in YES + NO:
            raise RuleError(f"“{text}” is neither yes nor no.")
        return text.lower() in YES
    if field.is_relation:
        return _linked(field, text, named)
    if holds_a_rank(field):
        return int(house.ladder.named(text))
    if field.choices:
        return _choice(field, text)
    if field.name == "price":
        return money.parse(_plain_digits(text), house)
    if isinstance(field, models.IntegerField):
        return _whole_number(text)
    if isinstance(field, models.DecimalField):
        return _decimal(text, field.decimal_places)
    if len(text) > field.max_length:
        raise RuleError(f"it is longer than {field.max_length} characters.")
    if isinstance(field, models.TextField):
        return text
    return " ".join(text.split())

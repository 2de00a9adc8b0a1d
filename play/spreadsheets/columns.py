"""Each kind's columns, and how a cell becomes a model's field and back."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db import models

from characters.models import Armour, CreatureKind, Skill, Weapon
from characters.models.world import RANKS
from cities.models import Block
from herblore.models import Herb, Part
from play.journal.things import fold
from play.spreadsheets.files import tidy
from rulebook import money
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.ranks import Rank

YES, NO = ("yes", "y", "true", "1", "1.0", "1,0", "x"), ("no", "n", "false", "0", "0.0", "0,0", "")
OTHER_HEADERS = {
    "discipline": "skill",
    "attribute": "aptitude",
    "damage reduction": "dr",
    "neighbourhood": "neighborhood",
    "maximum injuries": "max injuries",
}


@dataclass(frozen=True)
class Kind:
    model: Any
    columns: tuple[str, ...]
    keys: tuple[str, ...] = ("name",)
    """The columns by which a row is matched."""

    def column_of(self, header: str) -> str | None:
        words = " ".join(re.sub(r"[_\-:*]", " ", fold(header)).split())
        words = OTHER_HEADERS.get(words, words)
        return words if words in self.columns else None

    def field(self, column: str) -> Any:
        """None for the columns that are no field of the row's own."""
        if self.model is Herb and column in ("part", "dose"):
            return Part._meta.get_field("dose") if column == "dose" else None
        own = {field.name: field for field in self.model._meta.fields}
        return None if column == "neighborhood" else own.get(column.replace(" ", "_"))

    def is_numeric(self, column: str) -> bool:
        field = self.field(column)
        return isinstance(field, models.IntegerField | models.DecimalField) and not field.choices


def _kind(model: Any, columns: str, *keys: str) -> Kind:
    return Kind(model, tuple(columns.split(", ")), keys or ("name",))


KINDS = {
    "skills": _kind(Skill, "name, aptitude, physical, mental, social, role, label, other names, description, invented"),
    "weapons": _kind(Weapon, "name, damage, reach, range, skill, ammunition, price, description, invented"),
    "armour": _kind(Armour, "name, dr, price, description, invented"),
    "creatures": _kind(
        CreatureKind,
        "name, rank, health, max injuries, shape, attack, damage, reach, dr, "
        "athlete, aptitude, speed, weight class, description, invented",
    ),
    "herbs": _kind(Herb, "name, part, dose, effects, hidden effects, description, invented", "name", "part"),
    "blocks": _kind(
        Block,
        "city, neighborhood, name, kind, purpose, residents, hooks, benefit, price, stillroom, care, revealed",
        "city",
        "neighborhood",
        "name",
    ),
}


def key(name: str) -> str:
    """Names match whatever their case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def to_cell(field: Any, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is not None and field.choices == RANKS:
        return Rank(value).label
    return "" if value is None else tidy(str(value))


def _number(text: str) -> Decimal:
    text = text.replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise RuleError(
            f"“{text}” could mean thousands or decimals. Write it without the separator, or with fewer places."
        )
    if not re.fullmatch(r"[+-]?([0-9]{1,12}([.,][0-9]{0,15})?|[.,][0-9]{1,15})([eE][+-]?0?[0-9])?", text):
        raise RuleError(f"“{text}” is not a number.")
    return Decimal(text.replace(",", "."))


def from_cell(field: Any, text: str, house: House, named: dict[str, Any]) -> Any:
    """`named` holds the rows that a foreign key's cell may name, by `key`."""
    if isinstance(field, models.BooleanField):
        if text.lower() not in YES + NO:
            raise RuleError(f"“{text}” is neither yes nor no.")
        return text.lower() in YES if text else field.get_default()
    if not text:
        if field.null or field.blank or field.has_default():
            return field.get_default()
        raise RuleError("it is empty.")
    if field.is_relation:
        if key(text) not in named:
            raise RuleError(f"this campaign has no {field.related_model._meta.verbose_name} called “{text}”.")
        return named[key(text)]
    if field.choices == RANKS:
        return Rank.named(text).value
    if field.choices:
        if key(text) not in (options := [value for value, _ in field.choices]):
            raise RuleError(f"“{text}” is not one of {', '.join(options)}.")
        return key(text)
    if field.name == "price":
        return money.parse(text, house)
    if isinstance(field, models.DecimalField | models.IntegerField):
        number, step = _number(text), Decimal(1).scaleb(-getattr(field, "decimal_places", 0))
        if number % step:
            raise RuleError(
                f"“{text}” is not a whole number." if step == 1 else f"“{text}” has more than 2 decimal places."
            )
        return int(number) if step == 1 else number.quantize(step)
    if len(text) > field.max_length or "\0" in text:
        raise RuleError(f"it is not text of at most {field.max_length} characters.")
    return text if isinstance(field, models.TextField) else " ".join(text.split())

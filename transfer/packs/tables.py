"""What a pack knows of each table. Every table of the game is in `PACKED` or in `NEVER_PACKED`.

Columns and foreign keys come from the model registry. A row brings whatever it points at, and its own parts.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import TextField

from campaigns.models import Calendar, HouseRules, Picture
from campaigns.text.prose import ProseField
from characters.models import (
    Activity,
    AppliedCondition,
    Armour,
    Call,
    Career,
    Character,
    Condition,
    CreatureKind,
    Debt,
    Faction,
    HeldTally,
    Injury,
    Item,
    Party,
    Retainer,
    Skill,
    SpecialAbility,
    Squad,
    Style,
    Tie,
    Track,
    Trade,
    TradeGear,
    TradeSkill,
    Weapon,
    WeaponSet,
)
from characters.models.abilities import OWNERS
from cities.models import Block, BlockKind, CardTable, City, Home, Hook, Neighborhood, Pin, Whereabouts
from combat.models import AbilityRequest, Bout, Fight, GroundKind, SavedGround, SavedLabel, SavedMap, SpentUses
from downtime.models import Occasion
from herblore.models import Dose, Effect, Herb, Part, Preparation, Stock
from journal.models import Evening, Page, Ruling, Showing, TableRoll
from threads.models import Thread
from transfer.campaign_file.format import Model, Row, columns, links, models
from wares.models import BlockWare, Good, KindWare, PurchaseRequest

ARTICLES = ("good", "weapon", "armour", "part")


@dataclass(frozen=True)
class Switch:
    """A column that hides its row from the players, or only the columns that it `covers`."""

    column: str
    hides_when: bool = True
    covers: tuple[str, ...] = ()

    def hides(self, row: Row) -> bool:
        return row[self.column] is self.hides_when


SECRET = Switch("secret")
HIDDEN = Switch("hidden")
UNREVEALED = Switch("revealed", hides_when=False)


@dataclass(frozen=True)
class Table:
    part_of: tuple[str, ...] = ()
    """The link to the row that it belongs to: the first of these that is set. With none, it is a *thing*."""
    key: tuple[str, ...] = ("name",)
    """With `part_of`, what makes it the same row in another campaign. Rows with one key are paired in order."""
    does_not_bring: tuple[str, ...] = ()
    """Links that do not take their target into the pack. Without it, the row stays behind."""
    can_do_without: tuple[str, ...] = ()
    """Of the links that bring nothing. Without its target such a link is emptied, and the row still goes."""
    play: tuple[str, ...] = ()
    """Columns that only tell what happened at one table. They travel as their defaults, and are never merged."""
    switches: tuple[Switch, ...] = ()
    for_insiders_of: tuple[str, ...] = ()
    """Of the links in `part_of`. A row that belongs to one of these is not for every player to read."""
    is_the_gms: bool = False
    """Players never see any of its rows."""
    private: tuple[str, ...] = ()
    """Short columns that players never read. A long one is private unless it is prose for everyone."""
    may_name_a_secret: tuple[tuple[str, ...], ...] = ()
    """Each is a link and what goes with it, which are emptied if it leads to something hidden."""
    describe_a_link: tuple[tuple[str, ...], ...] = ()
    """Each is a link and the columns that mean nothing without it, which a merge takes only if it is set."""
    arrives_hidden: bool = False
    """Unless it lies in something that arrives with it."""
    reveals: Model = None
    """A table whose row is secret unless this one has a row with the same key."""
    is_replaced: bool = False
    """Taking theirs removes those that they lack, since the two lists together would make no sense."""

    @property
    def row_switch(self) -> Switch | None:
        return next((switch for switch in self.switches if not switch.covers), None)

    def is_hidden(self, row: Row) -> bool:
        return self.row_switch is not None and self.row_switch.hides(row)

    def is_secret(self, row: Row) -> bool:
        return self.is_the_gms or self.is_hidden(row) or any(row[link] for link in self.for_insiders_of)


PACKED: dict[Model, Table] = {
    Picture: Table(key=("digest",), play=("sent_by",), private=("name",)),
    City: Table(switches=(UNREVEALED, Switch("map_is_secret", covers=("map",))), arrives_hidden=True),
    Neighborhood: Table(
        ("city",),
        play=("safe_passage",),
        switches=(UNREVEALED,),
        may_name_a_secret=(("faction", "chapter"),),
        arrives_hidden=True,
    ),
    Neighborhood.connections.through: Table(("from_neighborhood",), ("to_neighborhood",)),
    Block: Table(("neighborhood",), switches=(UNREVEALED,), arrives_hidden=True),
    Hook: Table(("block",), ("text",), play=("revealed", "thread"), switches=(UNREVEALED,)),
    Pin: Table(("neighborhood", "block"), ()),
    BlockWare: Table(("block",), ARTICLES, switches=(SECRET,), arrives_hidden=True),
    Character: Table(
        play=("player", "squad", "damage", "dents", "roused", "leader_rolled", "days_in_a_crowd", "later_crowd_days"),
        switches=(HIDDEN, Switch("looks_are_secret", covers=("looks",)), Switch("want_is_secret", covers=("want",))),
        private=("alias",),
        may_name_a_secret=(("kind",),),
    ),
    Home: Table(("character",), (), does_not_bring=("block",), switches=(SECRET,)),
    Tie: Table(("character",), ("words", "other", "faction"), does_not_bring=("other",), switches=(SECRET,)),
    Track: Table(("character",), ("skill",), play=("tallies",)),
    Career: Table(("character",), ("trade",)),
    Career.skills.through: Table(("career",), ("skill",)),
    Item: Table(("owner",), ("name", "weapon", "armour")),
    Stock: Table(("character",), ("part",)),
    Character.memberships.through: Table(("character",), ("faction",)),
    Character.public_memberships.through: Table(("character",), ("faction",), reveals=Character.memberships.through),
    Character.styles.through: Table(("character",), ("style",)),
    CreatureKind: Table(switches=(Switch("known", hides_when=False),), arrives_hidden=True),
    Trade: Table(),
    Trade.factions.through: Table(("trade",), ("faction",)),
    TradeSkill: Table(("trade",), (), is_replaced=True),
    TradeSkill.options.through: Table(("tradeskill",), ("skill",), is_replaced=True),
    TradeGear: Table(("trade",), (), is_replaced=True),
    Faction: Table(play=("angered",), switches=(SECRET,)),
    SpecialAbility: Table(OWNERS, for_insiders_of=("faith", "creature", "character")),
    BlockKind: Table(),
    KindWare: Table(("kind",), ARTICLES, switches=(SECRET,)),
    Good: Table(switches=(SECRET,)),
    Weapon: Table(),
    Armour: Table(),
    Herb: Table(),
    Effect: Table(("herb",), switches=(HIDDEN,), may_name_a_secret=(("condition",), ("overdose",))),
    Part: Table(("herb",)),
    Condition: Table(switches=(SECRET,)),
    Condition.skills.through: Table(("condition",), ("skill",), is_replaced=True),
    GroundKind: Table(may_name_a_secret=(("condition",),)),
    SavedMap: Table(
        does_not_bring=("block",),
        can_do_without=("block",),
        is_the_gms=True,
        private=("foes_starts",),
        may_name_a_secret=(("block",),),
        describe_a_link=(("backdrop", "backdrop_left", "backdrop_top", "backdrop_width", "backdrop_height"),),
    ),
    SavedGround: Table(("saved_map",), ("kind",), is_replaced=True),
    SavedLabel: Table(("saved_map",), ("q", "r", "secret"), switches=(SECRET,), is_replaced=True),
    Skill: Table(),
    Style: Table(),
    WeaponSet: Table(("style",), (), is_replaced=True),
    WeaponSet.weapons.through: Table(("weaponset",), ("weapon",), is_replaced=True),
}
"""In the order in which a preview lists them."""

NEVER_PACKED = (
    *(HouseRules, Ruling, Calendar, Occasion, Page, Thread, Evening, TableRoll, Showing),
    *(Party, Retainer, Squad, Debt, Whereabouts, Activity, Call, HeldTally, PurchaseRequest),
    *(Injury, AppliedCondition, Preparation, Dose),
    *(Fight, Bout, CardTable, SpentUses, AbilityRequest),
)
"""A table whose rows cannot be without one of these needs no mention."""

NOUNS: dict[Model, tuple[str, str]] = {
    Character: ("person", "people"),
    City: ("city", "cities"),
    Character.memberships.through: ("membership", "memberships"),
    Character.public_memberships.through: ("known membership", "known memberships"),
    Track: ("skill", "skills"),
    WeaponSet.weapons.through: ("weapon of a set", "weapons of sets"),
    Stock: ("stock of herbs", "stocks of herbs"),
    Neighborhood.connections.through: ("way between neighborhoods", "ways between neighborhoods"),
}
"""Where the model's own name would not do in a preview."""


@cache
def packed_models() -> list[Model]:
    """Each after those that it points at."""
    return [model for model in models().values() if model in PACKED]


def is_thing(model: Model) -> bool:
    """Whether its rows are known by a name in the whole campaign, and so can clash."""
    return model is not Picture and not PACKED[model].part_of


@cache
def carried_links(model: Model) -> dict[str, Any]:
    """Its foreign keys, without those that belong to play."""
    return {name: link for name, link in links(model).items() if name not in PACKED[model].play}


@cache
def needed_links(model: Model) -> list[str]:
    """Those whose target a row cannot be without."""
    return [name for name in carried_links(model) if name not in PACKED[model].can_do_without]


@cache
def private_columns(model: Model) -> set[str]:
    private = set(PACKED[model].private)
    for name, field in columns(model).items():
        is_for_everyone = isinstance(field, ProseField) and not field.gm_only
        if isinstance(field, TextField) and not is_for_everyone:
            private.add(name)
    return private


@cache
def kept_when_empty(model: Model) -> set[str]:
    """Texts, pictures and whatever a pack without secrets empties. In a merge, none is replaced by nothing."""
    table = PACKED[model]
    texts = [name for name, field in columns(model).items() if isinstance(field, TextField)]
    pictures = [name for name, link in links(model).items() if link.related_model is Picture]
    covered = [name for switch in table.switches for name in switch.covers]
    naming = [name for group in table.may_name_a_secret for name in group]
    return {*texts, *pictures, *covered, *table.private, *naming}


def defaults(model: Model, names: tuple[str, ...] | set[str]) -> Row:
    return {name: columns(model)[name].get_default() for name in names}


def noun(model: Model, count: int = 1) -> str:
    """Also for a table that Django made, which is named for what it points at."""
    if model._meta.auto_created and model not in NOUNS:
        *_, last_link = links(model).values()
        return noun(last_link.related_model, count)
    singular, plural = NOUNS.get(model, (model._meta.verbose_name, model._meta.verbose_name_plural))
    return str(singular if count == 1 else plural)

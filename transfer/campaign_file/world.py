"""Cuts a campaign down to its world, for a new party to play in."""

from collections.abc import Callable

from django.db.models import SET_NULL

from campaigns.models import Event, Member
from characters.models import (
    Activity,
    AppliedCondition,
    Call,
    Character,
    Debt,
    Faction,
    HeldTally,
    Item,
    Party,
    Retainer,
    Squad,
)
from cities.models import CardTable, Hook, Neighborhood
from combat.models import AbilityRequest, Bout, Fight, SpentUses
from herblore.models import Dose
from journal.models import Evening, Page, Showing, TableRoll
from threads.models import Thread
from transfer.campaign_file.format import Model, Row, Tables, links
from wares.models import PurchaseRequest

PLAY = (
    Event,
    Fight,
    Bout,
    CardTable,
    Activity,
    Call,
    HeldTally,
    Debt,
    Dose,
    AppliedCondition,
    SpentUses,
    AbilityRequest,
    PurchaseRequest,
    TableRoll,
    Showing,
    Evening,
)
"""The tables that belong to the old party's play, and are emptied."""
KEPT: dict[Model, Callable[[Row], bool]] = {
    Member: lambda row: row["is_gm"],
    Character: lambda row: row["is_npc"] and row["status"] != Character.Status.APPLICANT,
    Retainer: lambda row: not row["with_the_party"],
    Item: lambda row: row["owner"] is not None,
}
"""The tables of which only some rows are kept, and which rows."""
RESET: dict[Model, Row] = {
    Party: {"purse": 0},
    Faction: {"angered": False},
    Neighborhood: {"safe_passage": ""},
    Hook: {"revealed": False},
    Thread: {"secret": True, "status": Thread.Status.OPEN.value, "filled": 0, "fullness_noted": False},
}
"""What the old party earned, learned or brought on itself."""


def world_of(tables: Tables) -> Tables:
    """Without the players, the party, its retainers, log and recaps and what was under way, nor what hangs on those."""
    retainers = {row["character"] for row in tables[Retainer] if row["with_the_party"]}
    tables = tables | {Character: [row for row in tables[Character] if row["id"] not in retainers]}
    squads = {row["squad"] for row in tables[Character]}
    tables[Squad] = [row for row in tables[Squad] if row["id"] in squads]
    recaps = {row["recap"] for row in tables[Evening]}
    tables[Page] = [row for row in tables[Page] if row["id"] not in recaps]
    kept: Tables = {}
    for model, all_rows in tables.items():
        rows = _without_broken_links(model, _of_the_world(model, all_rows), kept)
        kept[model] = [row | RESET.get(model, {}) for row in rows]
    return kept


def _of_the_world(model: Model, rows: list[Row]) -> list[Row]:
    if model in PLAY:
        return []
    if is_kept := KEPT.get(model):
        return [row for row in rows if is_kept(row)]
    return rows


def _without_broken_links(model: Model, rows: list[Row], kept: Tables) -> list[Row]:
    """As if what was left out had been deleted: a link to it is cleared, or else its row is left out too."""
    for name, link in links(model).items():
        kept_ids = {None, *(row["id"] for row in kept[link.related_model])}
        remaining = []
        for row in rows:
            if row[name] in kept_ids:
                remaining.append(row)
            elif link.remote_field.on_delete is SET_NULL:
                remaining.append(row | {name: None})
        rows = remaining
    return rows

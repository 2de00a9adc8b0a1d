"""Cuts a campaign down to its world, for a new party to play in."""

from collections.abc import Callable

from django.db.models import SET_NULL

from campaigns.models import Event, Member
from characters.models import Activity, Call, Character, Debt, Faction, HeldTally, Item, Party, Retainer
from cities.models import CardTable, Neighborhood
from combat.models import Bout, Fight
from herblore.models import Dose
from transfer.campaign_file.format import Model, Row, Tables, links

PLAY = (Event, Fight, Bout, CardTable, Activity, Call, HeldTally, Retainer, Debt, Dose)
KEPT: dict[Model, Callable[[Row], bool]] = {
    Member: lambda row: row["is_gm"],
    Character: lambda row: row["is_npc"] and row["status"] != Character.Status.APPLICANT,
    Item: lambda row: row["owner"] is not None,
}
AFRESH: dict[Model, Row] = {
    Party: {"purse": 0},
    Faction: {"angered": False},
    Neighborhood: {"safe_passage": ""},
}
"""What the old party earned or brought on itself."""


def world_of(tables: Tables) -> Tables:
    """Without the players, the party, its retainers, the log and what was under way, nor what hangs on those."""
    retainers = {row["character"] for row in tables[Retainer]}
    tables = tables | {Character: [row for row in tables[Character] if row["id"] not in retainers]}
    kept: Tables = {}
    for model, everything in tables.items():
        rows = [] if model in PLAY else list(filter(KEPT.get(model), everything))
        for name, link in links(model).items():
            there = {None, *(row["id"] for row in kept[link.related_model])}
            if link.remote_field.on_delete is SET_NULL:
                rows = [row if row[name] in there else row | {name: None} for row in rows]
            rows = [row for row in rows if row[name] in there]
        kept[model] = [row | AFRESH.get(model, {}) for row in rows]
    return kept

"""Cuts chosen things out of a campaign, with what they need."""

from collections.abc import Collection, Iterator

from campaigns.viewer import Viewer
from characters.models import Character, Retainer, SpecialAbility, Tie
from cities.models import Home
from combat.models import SavedMap
from journal.queries.prose import linking_columns
from rulebook.errors import RuleError
from transfer.campaign_file import world, writing
from transfer.campaign_file.format import Row, Tables
from transfer.packs import texts
from transfer.packs.pack_file import Pack
from transfer.packs.rows import KINDS, Ref, Rows
from transfer.packs.secrets import without_secrets
from transfer.packs.tables import PACKED, carried_links, defaults, noun, packed_models

LONGEST_NAME = 60


def make_pack(viewer: Viewer, chosen: Collection[Ref], with_secrets: bool) -> Pack:
    tables = writing.stored_tables(viewer.campaign, [*packed_models(), Retainer])
    party = party_ids(tables)
    rows = Rows(tables)
    if not all(ref in rows for ref in chosen):
        raise RuleError("Something that you chose has just been deleted. Choose again.")
    if not with_secrets:
        _require_no_secret_needs(rows, chosen)
        rows = Rows(without_secrets(tables, chosen))
    rows = _without_other_abilities(rows, chosen, party)
    needed = _needed(rows, chosen, party)
    return Pack(_name(rows, chosen), with_secrets, Rows(_renumbered(viewer, rows, needed, with_secrets)))


def party_ids(tables: Tables) -> set[int]:
    """Of the players' characters, their retainers and those who apply to be."""
    retainers = {row["character"] for row in tables[Retainer] if row["with_the_party"]}
    return retainers | {row["id"] for row in tables[Character] if not world.KEPT[Character](row) or row["player"]}


def _require_no_secret_needs(rows: Rows, chosen: Collection[Ref]) -> None:
    """An ability cannot be without its owner or its condition, and only what is chosen goes in though it is secret."""
    for ability in _abilities_among(chosen):
        for target in _targets(rows, ability):
            if PACKED[target.model].is_hidden(rows[target]) and target not in chosen:
                raise RuleError(
                    f"“{rows[ability]['name']}” needs the {noun(target.model)} “{rows[target]['name']}”, "
                    "which players do not know of. Leave the ability out, or make the pack with secrets."
                )


def _without_other_abilities(rows: Rows, chosen: Collection[Ref], party: set[int]) -> Rows:
    """An owner that comes only for the sake of a chosen ability leaves its other abilities behind."""
    abilities = _abilities_among(chosen)
    if not abilities:
        return rows
    needed_anyway = _needed(rows, [ref for ref in chosen if ref not in abilities], party)
    owners = {rows.whole_of(ability) for ability in abilities} - needed_anyway
    kept = [rows[ref] for ref in rows.refs(SpecialAbility) if ref in abilities or rows.whole_of(ref) not in owners]
    return Rows(rows.tables | {SpecialAbility: kept})


def _abilities_among(refs: Collection[Ref]) -> list[Ref]:
    return [ref for ref in refs if ref.model is SpecialAbility]


def _needed(rows: Rows, chosen: Collection[Ref], party: set[int]) -> set[Ref]:
    """Places bring their maps and residents. Those bring the people whom they are tied to, but not their ties."""
    needed = _with_needs(rows, chosen)
    needed |= _with_needs(rows, [ref for ref in rows.refs(SavedMap) if rows.target(ref, "block") in needed])
    for model, near, far in ((Home, "block", "character"), (Tie, "character", "other")):
        people = [rows[ref][far] for ref in rows.refs(model) if rows.target(ref, near) in needed]
        needed |= _with_needs(rows, [Ref(Character, pk) for pk in people if pk and pk not in party])
    return {ref for ref in needed if needed.issuperset(_targets(rows, ref, but=PACKED[ref.model].can_do_without))}


def _with_needs(rows: Rows, refs: Collection[Ref]) -> set[Ref]:
    found = set()
    waiting = list(refs)
    while waiting:
        ref = waiting.pop()
        if ref in found:
            continue
        found.add(ref)
        waiting += rows.parts_of(ref)
        waiting += _targets(rows, ref, but=PACKED[ref.model].does_not_bring)
        for column in linking_columns(ref.model):
            waiting += texts.pictures_in(rows[ref][column], rows)
    return found


def _targets(rows: Rows, ref: Ref, but: Collection[str] = ()) -> Iterator[Ref]:
    for column in carried_links(ref.model):
        if column not in but and (target := rows.target(ref, column)):
            yield target


def _renumbered(viewer: Viewer, rows: Rows, needed: set[Ref], with_secrets: bool) -> Tables:
    """From 1 in each table, so that no gap tells of what was left out."""
    leaving = {model: [ref for ref in rows.refs(model) if ref in needed] for model in packed_models()}
    new_ids = {ref: number for refs in leaving.values() for number, ref in enumerate(refs, 1)}
    new_keys = {ref.link_key: Ref(ref.model, pk).link_key for ref, pk in new_ids.items() if ref.model in KINDS}
    campaign_links = texts.CampaignLinks(viewer)

    def moved(ref: Ref) -> Row:
        row: Row = rows[ref] | {"id": new_ids[ref]} | defaults(ref.model, PACKED[ref.model].play)
        for column in carried_links(ref.model):
            if target := rows.target(ref, column):
                row[column] = new_ids.get(target)
        for column in linking_columns(ref.model):
            row[column] = campaign_links.leaving(row[column], new_keys, with_secrets)
        return row

    return {model: [moved(ref) for ref in refs] for model, refs in leaving.items()}


def _name(rows: Rows, chosen: Collection[Ref]) -> str:
    first, *others = [str(rows[ref]["name"]) for ref in chosen]
    if not others:
        return first
    return f"{first[:LONGEST_NAME]} and {len(others)} more"

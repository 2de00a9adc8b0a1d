"""Works out a merge in memory: what is new, the same or clashing, and what the GM's choices would write."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count

from campaigns.models import Picture
from campaigns.text.prose import prose_fields
from campaigns.viewer import Viewer
from characters.models import Character, Retainer
from journal.queries.prose import linking_columns
from transfer.campaign_file import writing
from transfer.campaign_file.format import Row, columns
from transfer.packs import texts
from transfer.packs.comparing import Comparison, Difference, Update
from transfer.packs.pack_file import Pack
from transfer.packs.packing import party_ids
from transfer.packs.rows import Ref, Rows
from transfer.packs.tables import PACKED, carried_links, needed_links, packed_models


class Choice(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


@dataclass(frozen=True)
class Choices:
    by_clash: Mapping[str, Choice] = field(default_factory=dict)
    """By the `Ref` of their thing, as text."""
    otherwise: Choice = Choice.MINE
    hide_people: bool = True


@dataclass(frozen=True)
class Clash:
    theirs: Ref
    mine: Ref
    difference: Difference
    is_of_the_party: bool
    """Then theirs cannot take its place."""
    name_of_a_copy: str


@dataclass
class Plan:
    """What to write. Rows are named by their `Ref` in the pack, and their foreign keys hold the pack's ids."""

    survey: "Survey"
    choices: Choices
    pairs: dict[Ref, Ref]
    new_rows: dict[Ref, Row] = field(default_factory=dict)
    updates: list[Update] = field(default_factory=list)
    removed: list[Ref] = field(default_factory=list)
    taken: list[Ref] = field(default_factory=list)


class Survey:
    """How a pack's things stand to a campaign's, before any choice is made."""

    def __init__(self, viewer: Viewer, pack: Pack) -> None:
        tables = writing.stored_tables(viewer.campaign, [*packed_models(), Retainer])
        self.version = viewer.campaign.version
        self.ladder = viewer.house.ladder
        self.pack = pack
        self.mine = Rows(tables)
        self.my_links = texts.CampaignLinks(viewer)
        self._by_name = self._compared({})
        self._my_names = {(ref.model, self.mine[ref]["name"].casefold()): ref for ref in self.mine.things()}
        self._taken_names = {*self._my_names, *((ref.model, self.name(ref).casefold()) for ref in pack.rows.things())}
        pairs = self._by_name.pairs
        differences = {ref: self._by_name.difference(ref) for ref in pack.rows.things() if ref in pairs}
        self._copies, same_with_copies = self._earlier_copies([ref for ref in differences if differences[ref]])
        self.new = [ref for ref in pack.rows.things() if ref not in pairs]
        self.same = [ref for ref in differences if not differences[ref] or ref in same_with_copies]
        party = {Ref(Character, pk) for pk in party_ids(tables)}
        self.clashes = [
            Clash(ref, pairs[ref], difference, pairs[ref] in party, self._free_name(ref))
            for ref, difference in differences.items()
            if difference and ref not in same_with_copies
        ]

    def name(self, theirs: Ref) -> str:
        return str(self.pack.rows[theirs]["name"])

    @property
    def digest(self) -> str:
        """Changes if the preview would list anything elsewhere."""
        clashes = [(clash.theirs, clash.mine, clash.is_of_the_party, clash.name_of_a_copy) for clash in self.clashes]
        return hashlib.sha256(repr((self.new, self.same, clashes)).encode()).hexdigest()

    def plan(self, choices: Choices) -> Plan:
        chosen = {clash.theirs: choices.by_clash.get(str(clash.theirs), choices.otherwise) for clash in self.clashes}
        copied = {clash.theirs: clash.name_of_a_copy for clash in self.clashes if chosen[clash.theirs] is Choice.BOTH}
        comparison = self._compared({**self._copies, **dict.fromkeys(copied)})
        plan = Plan(self, choices, comparison.pairs)
        wanted = {part for thing in (*self.new, *copied) for part in self.pack.rows.with_parts(thing)}
        for clash in self.clashes:
            if chosen[clash.theirs] is Choice.THEIRS and not clash.is_of_the_party:
                difference = comparison.difference(clash.theirs)
                wanted.update(difference.added)
                plan.updates += difference.updates
                plan.removed += difference.removed
                plan.taken.append(clash.theirs)
        self._add_rows(plan, {ref for ref in wanted if not self._by_name.would_reveal(ref)})
        for ref, name in copied.items():
            plan.new_rows[ref]["name"] = name
            if ref.model is Character:
                plan.new_rows[ref]["plain_name"] = ""
        self._add_pictures(plan)
        return plan

    def _compared(self, stand_ins: Mapping[Ref, Ref | None]) -> Comparison:
        return Comparison(self.pack, self.mine, self.my_links, stand_ins)

    def _earlier_copies(self, differing: list[Ref]) -> tuple[dict[Ref, Ref], set[Ref]]:
        """The unchanged copies that "keep both" made before, and which of theirs are the same if those stand in."""
        copies = {}
        for ref in differing:
            number = 2
            while copy := self._my_names.get((ref.model, self._numbered(ref, number).casefold())):
                copies[ref] = copy
                number += 1
        while copies:
            comparison = self._compared(copies)
            same = {ref for ref in differing if not comparison.difference(ref)}
            if same.issuperset(copies):
                return copies, same
            copies = {ref: copy for ref, copy in copies.items() if ref in same}
        return {}, set()

    def _numbered(self, ref: Ref, number: int) -> str:
        ending = f" ({number})"
        return self.name(ref)[: columns(ref.model)["name"].max_length - len(ending)] + ending

    def _free_name(self, ref: Ref) -> str:
        names = (self._numbered(ref, number) for number in count(2))
        name = next(name for name in names if (ref.model, name.casefold()) not in self._taken_names)
        self._taken_names.add((ref.model, name.casefold()))
        return name

    def _add_rows(self, plan: Plan, wanted: set[Ref]) -> None:
        """A part stays out if it needs one of theirs that is not taken, as a home needs its block."""
        theirs = self.pack.rows

        def can_point(ref: Ref, column: str) -> bool:
            target = theirs.target(ref, column)
            return target is None or target.model is Picture or target in plan.pairs or target in plan.new_rows

        for model in packed_models():
            for ref in theirs.refs(model):
                loose = {column: None for column in carried_links(model) if not can_point(ref, column)}
                if ref in wanted and loose.keys().isdisjoint(needed_links(model)):
                    plan.new_rows[ref] = theirs[ref] | loose | self._hiding(ref, plan) | self._texts_of_a_copy(ref)
        for update in plan.updates:
            for column in PACKED[update.theirs.model].can_do_without:
                if not can_point(update.theirs, column):
                    update.values.pop(column, None)
        plan.updates = [
            update
            for update in plan.updates
            if update.values and all(can_point(update.theirs, column) for column in needed_links(update.theirs.model))
        ]

    def _hiding(self, ref: Ref, plan: Plan) -> Row:
        """The switches to set on a new row, so that it shows the players nothing by surprise."""
        table = PACKED[ref.model]
        switches = []
        if namesake := self._by_name.pairs.get(ref):
            switches = [switch for switch in table.switches if switch.hides(self.mine[namesake])]
        arrives_hidden = table.arrives_hidden and self.pack.rows.whole_of(ref) not in plan.new_rows
        if table.row_switch and (arrives_hidden or (ref.model is Character and plan.choices.hide_people)):
            switches.append(table.row_switch)
        return {switch.column: switch.hides_when for switch in switches}

    def _texts_of_a_copy(self, ref: Ref) -> Row:
        namesake = self._by_name.pairs.get(ref)
        if not namesake:
            return {}
        public = [name for name, column in prose_fields(ref.model).items() if not column.gm_only]
        return {name: texts.for_a_copy(self.mine[namesake][name], self.pack.rows[ref][name]) for name in public}

    def _add_pictures(self, plan: Plan) -> None:
        """Those that something written shows, and that the campaign lacks."""
        theirs = self.pack.rows
        written = [*plan.new_rows.items(), *((update.theirs, update.values) for update in plan.updates)]
        for ref, values in written:
            shown = [theirs.target(ref, column) for column in carried_links(ref.model) if column in values]
            for column in linking_columns(ref.model):
                shown += texts.pictures_in(values.get(column, ""), theirs)
            for picture in shown:
                if picture and picture.model is Picture and picture not in plan.pairs:
                    plan.new_rows[picture] = dict(theirs[picture])

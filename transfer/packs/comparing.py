"""Pairs a pack's rows ("theirs") with a campaign's ("mine"), and finds what taking theirs would change."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaigns.models import Picture
from campaigns.text.prose import prose_fields, public_part
from journal.queries.prose import linking_columns
from journal.text.links import GONE, Link, plain_name
from transfer.campaign_file.format import Model, Row, columns
from transfer.packs import texts
from transfer.packs.pack_file import Pack
from transfer.packs.rows import KINDS, Ref, Rows
from transfer.packs.tables import PACKED, carried_links, kept_when_empty, packed_models


@dataclass
class Update:
    theirs: Ref
    mine: Ref
    values: Row = field(default_factory=dict)
    """Their foreign keys and links still have the pack's ids."""
    kept_secrets: dict[str, str] = field(default_factory=dict)
    """My notes or secret passages, to follow their text in each column."""


@dataclass
class Difference:
    """What taking their thing would do to mine. It is false if that is nothing."""

    added: list[Ref]
    updates: list[Update]
    removed: list[Ref]

    def __bool__(self) -> bool:
        return bool(self.added or self.updates or self.removed)


class Comparison:
    def __init__(
        self, pack: Pack, mine: Rows, my_links: texts.CampaignLinks, stand_ins: Mapping[Ref, Ref | None]
    ) -> None:
        """Things are paired by name, but for those in `stand_ins`, where None pairs one with nothing."""
        self.pack = pack
        self.theirs = pack.rows
        self.mine = mine
        self.my_links = my_links
        self.pairs: dict[Ref, Ref] = {}
        self._my_keys: dict[Model, set[object]] = {}
        for model in packed_models():
            unpaired = defaultdict[object, deque[Ref]](deque)
            for ref in mine.refs(model):
                unpaired[self._key(mine, ref)].append(ref)
            self._my_keys[model] = set(unpaired)
            for ref in self.theirs.refs(model):
                if ref in stand_ins:
                    self._pair(ref, stand_ins[ref])
                elif candidates := unpaired.get(self._key(self.theirs, ref)):
                    self._pair(ref, candidates.popleft())

    def difference(self, thing: Ref) -> Difference:
        refs = list(self.theirs.with_parts(thing))
        paired = {self.pairs[ref] for ref in refs if ref in self.pairs}
        updates = [self._update(ref) for ref in refs if ref in self.pairs]
        only_mine = [ref for ref in self.mine.with_parts(self.pairs[thing]) if ref not in paired]
        return Difference(
            added=[ref for ref in refs if ref not in self.pairs and not self.would_reveal(ref)],
            updates=[update for update in updates if update.values],
            removed=[ref for ref in only_mine if self._is_removed(ref)],
        )

    def _is_removed(self, only_mine: Ref) -> bool:
        """A pack without secrets knows nothing of mine, so they stay."""
        table = PACKED[only_mine.model]
        return table.is_replaced and (self.pack.with_secrets or not table.is_hidden(self.mine[only_mine]))

    def would_reveal(self, theirs: Ref) -> bool:
        """Whether it makes public a row that I have, and keep secret."""
        revealed = PACKED[theirs.model].reveals
        if not revealed or theirs in self.pairs:
            return False
        return self._key(self.theirs, theirs) in self._my_keys[revealed]

    def _pair(self, theirs: Ref, mine: Ref | None) -> None:
        if mine:
            self.pairs[theirs] = mine

    def _key(self, rows: Rows, ref: Ref) -> object:
        table = PACKED[ref.model]
        key = []
        for column in (*table.part_of, *table.key):
            value = self._value(rows, ref, column)
            if column in prose_fields(ref.model):
                value = texts.public_words(value)
            elif isinstance(value, str):
                value = value.casefold()
            key.append(value)
        return tuple(key)

    def _value(self, rows: Rows, ref: Ref, column: str) -> Any:
        """One that is equal on both sides if it means the same."""
        if column not in carried_links(ref.model):
            return rows[ref][column]
        target = rows.target(ref, column)
        if target and target.model is Picture:
            return rows[target]["digest"]
        if target and rows is self.theirs:
            return self.pairs.get(target, ("new", target))
        return target

    def _update(self, theirs: Ref) -> Update:
        update = Update(theirs, self.pairs[theirs])
        model = theirs.model
        table = PACKED[model]
        if not self.pack.with_secrets and model not in KINDS and table.is_hidden(self.mine[update.mine]):
            return update  # Such a pack knows nothing of my secret wares, ties and homes.
        skipped = {"id", *table.play, *(switch.column for switch in table.switches)}
        if "name" in table.key:
            skipped |= {"name", "plain_name"}
        for link, *about_it in table.describe_a_link:
            if not self.theirs[theirs][link]:
                skipped.update(about_it)
        for column in columns(model):
            value = self.theirs[theirs][column]
            if column in skipped or (not value and column in kept_when_empty(model)):
                continue
            if column in linking_columns(model):
                self._update_text(update, column)
            elif self._value(self.theirs, theirs, column) != self._value(self.mine, update.mine, column):
                update.values[column] = value
        self._keep_their_secrets(update)
        return update

    def _keep_their_secrets(self, update: Update) -> None:
        """What is taken is hidden if either side hides it. A thing that players know of stays known."""
        model = update.theirs.model
        for switch in PACKED[model].switches:
            if switch.column in PACKED[model].play or not switch.hides(self.theirs[update.theirs]):
                continue
            takes_what_it_covers = any(column in update.values for column in switch.covers)
            takes_a_hidden_detail = update.values and not switch.covers and model not in KINDS
            if takes_what_it_covers or takes_a_hidden_detail:
                update.values[switch.column] = switch.hides_when

    def _update_text(self, update: Update, column: str) -> None:
        their_text, my_text = self.theirs[update.theirs][column], self.mine[update.mine][column]
        arrived = self.my_links.arriving(their_text, self._links_so_far)
        if self._same_text(arrived, my_text):
            return
        if not self.pack.with_secrets:
            as_packed = self.my_links.leaving(public_part(my_text), self._keys_that_would_leave, with_secrets=False)
            if self._same_text(arrived, as_packed):
                return
        kept_secrets: str | None
        if column == "gm_notes":
            kept_secrets = texts.notes_to_keep(my_text, their_text)
        else:
            kept_secrets = texts.secrets_to_keep(my_text, their_text)
        if kept_secrets is not None and not self._same_text(arrived + kept_secrets, my_text):
            update.values[column] = their_text
            update.kept_secrets[column] = kept_secrets

    def _same_text(self, first: str, second: str) -> bool:
        return self.my_links.comparable(first, self.mine) == self.my_links.comparable(second, self.mine)

    @cached_property
    def _links_so_far(self) -> dict[str, Link]:
        """Good enough to compare by. What is new has no id yet."""
        my_pictures = {self.mine[ref]["digest"]: ref for ref in self.mine.refs(Picture)}
        found = {}
        for key, ref in self.theirs.by_link_key.items():
            mine = self.pairs.get(ref) or my_pictures.get(self.theirs[ref].get("digest"))
            found[key] = Link(plain_name(self.theirs[ref]["name"]), key=mine.link_key if mine else GONE)
        return found

    @cached_property
    def _keys_that_would_leave(self) -> dict[str, str]:
        refs = [*self.pairs.values(), *self.mine.refs(Picture)]
        return {ref.link_key: ref.link_key for ref in refs if ref.model in KINDS}

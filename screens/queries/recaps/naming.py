"""The rows that facts name, as they stand today, and how a recap writes them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from campaigns.log.facts import Named, stored_name
from campaigns.models import Campaign
from characters.models import Character
from cities.models import Hook
from downtime.models import Occasion
from herblore.models import Effect
from journal.queries.name_index import LINKED, name_column
from journal.queries.publicity import publicity
from journal.text.escaping import escaped
from journal.text.links import Link, plain_name

KIND_OF = {model: kind for kind, model in LINKED.items()}
MODELS: dict[str, Any] = {stored_name(model): model for model in (*KIND_OF, Hook, Occasion, Effect)}


class Rows:
    """Loaded with one query for each table."""

    def __init__(self, campaign: Campaign, all_named: Iterable[Named]) -> None:
        ids = defaultdict(set)
        for named in all_named:
            if named.model in MODELS and named.row_id:
                ids[named.model].add(named.row_id)
        self._rows: dict[tuple[str, int | None], Any] = {}
        for name, row_ids in ids.items():
            model = MODELS[name]
            rows = model.objects.filter(campaign=campaign).annotate(is_known_to_all=publicity(model))
            self._rows |= {(name, pk): row for pk, row in rows.in_bulk(row_ids).items()}

    def get(self, named: Named | None) -> Any:
        """None if it is gone."""
        if not named:
            return None
        return self._rows.get((named.model, named.row_id))

    def is_hidden(self, named: Named | None) -> bool:
        row = self.get(named)
        if isinstance(row, Effect):
            return row.hidden
        return bool(row) and not row.is_known_to_all

    def is_in_the_party(self, named: Named) -> bool:
        row = self.get(named)
        return isinstance(row, Character) and not row.is_npc and row.is_public

    def for_the_gm(self, named: Named) -> str:
        """As Markdown: a link, if it can be linked."""
        row = self.get(named)
        kind = KIND_OF.get(type(row))
        if not kind:
            return escaped(named.name)
        name = plain_name(getattr(row, name_column(kind)))
        return Link(name, key=f"{kind}:{row.pk}", was_public=row.is_known_to_all).stored

    def for_everyone(self, named: Named) -> str:
        """An alias is never a link, and stays an alias: to know someone is not to know that they wore the mask."""
        row = self.get(named)
        if isinstance(row, Character) and row.is_npc:
            if row.hidden and named.name == row.name:
                return escaped(row.public_name)
            if named.name != row.name:
                return escaped(named.name)
        if self.is_hidden(named):
            return escaped(named.name)
        return self.for_the_gm(named)

"""Each thing's page as a note: what players may know of it, and then the rest in one secret callout."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from campaigns.text.prose import prose_fields
from campaigns.viewer import Viewer
from characters.models import Character
from journal.queries.name_index import LINKED, has_about_page
from journal.queries.publicity import public_filter
from journal.text.links import Link
from transfer.vaults.facts import Fact, Facts
from transfer.vaults.matching import THING_PROPERTY

TOP_FOLDER = "World"
FOLDERS = {
    "character": "People",
    "city": "Cities",
    "neighborhood": "Neighborhoods",
    "block": "Blocks",
    "faction": "Factions",
    "herb": "Herbs",
    "creature": "Creatures",
    "good": "Goods",
    "weapon": "Weapons",
    "armour": "Armour",
    "thread": "Threads",
}


@dataclass(frozen=True)
class Draft:
    """A note whose links are still as a page stores them."""

    key: str
    name: str
    folder: str
    text: str


def thing_drafts(viewer: Viewer) -> Iterator[Draft]:
    facts = Facts(viewer)
    for kind, model in LINKED.items():
        if not has_about_page(kind):
            continue
        public = set(model.objects.filter(public_filter(model), campaign=viewer.campaign).values_list("pk", flat=True))
        for row in _rows(viewer, model):
            text = _text(kind, row, facts.of(kind, row), is_public=row.pk in public)
            yield Draft(f"{kind}:{row.pk}", row.name, f"{TOP_FOLDER}/{FOLDERS[kind]}", text)


def _rows(viewer: Viewer, model: Any) -> Any:
    rows = model.objects.filter(campaign=viewer.campaign).order_by("pk")
    if model is not Character:
        return rows.select_related()
    of_the_world = rows.exclude(status__in=[Character.Status.DRAFT, Character.Status.APPLICANT])
    return of_the_world.with_stats().prefetch_related("items__weapon", "items__armour")


def _text(kind: str, row: Any, facts: list[Fact], is_public: bool) -> str:
    front_matter = [f"{THING_PROPERTY}: {json.dumps(f'{kind}/{row.name}', ensure_ascii=False)}", f"tags: [{kind}]"]
    if not is_public:
        front_matter.append("hidden: true")
    public = _side(row, facts, is_secret=False)
    secret = "\n\n".join(_side(row, facts, is_secret=True))
    if secret:
        public.append("> [!secret] For the GM\n" + "\n".join(f"> {line}".rstrip() for line in secret.split("\n")))
    return "\n".join(["---", *front_matter, "---", "\n\n".join(public)])


def _side(row: Any, facts: list[Fact], is_secret: bool) -> list[str]:
    """The paragraphs of the public side, or of the secret one."""
    paragraphs = []
    if row.picture_id and not is_secret:
        paragraphs.append(_embedded(row.picture_id))
    if getattr(row, "map_id", None) and row.map_is_secret == is_secret:
        paragraphs.append(_embedded(row.map_id))
    for column, field in prose_fields(row._meta.model).items():
        text = getattr(row, column).strip()
        if text and field.gm_only == is_secret:
            if column not in ("description", "gm_notes"):
                paragraphs.append(f"## {capfirst(field.verbose_name)}")
            paragraphs.append(text)
    return paragraphs + _listed([fact for fact in facts if fact.is_secret == is_secret])


def _embedded(picture_id: int) -> str:
    return "!" + Link("", key=f"picture:{picture_id}").stored


def _listed(facts: list[Fact]) -> list[str]:
    """First a line for each short fact that stands alone, and then a list under its heading for each of the others."""
    by_label = defaultdict(list)
    for fact in facts:
        by_label[fact.label].append(fact.words.strip())
    lines = []
    lists = []
    for label, values in by_label.items():
        if len(values) == 1 and "\n" not in values[0]:
            lines.append(f"- **{label}:** {values[0]}")
        else:
            lists += [f"## {label}", "\n".join("- " + value.replace("\n", "\n  ") for value in values)]
    if lines:
        return ["\n".join(lines), *lists]
    return lists

"""Which pictures belong to something, secret or not: a thing, a city's or a fight's map, a saved map, or any text."""

from functools import reduce
from operator import or_
from typing import Any

from campaigns.live.caching import cached
from campaigns.live.tokens import Reads, rows, rows_but_for_damage
from campaigns.models import Picture
from campaigns.viewer import Viewer
from characters.models import Character
from combat.models import SavedMap
from journal.models import Page
from journal.queries.embeds import embedded_in
from journal.queries.name_index import LINKED
from journal.queries.prose import HOLDERS, linking_columns
from journal.text import embeds

MODELS: dict[str, Any] = LINKED | HOLDERS | {"saved_map": SavedMap}


def reads_of(model: Any) -> Reads:
    if model is Character:
        return rows_but_for_damage(Character)
    return rows(model)


READS = reduce(or_, map(reads_of, MODELS.values()))


def is_held(viewer: Viewer, picture_id: int) -> bool:
    for kind, model in MODELS.items():
        if picture_id in cached(reads_of(model), shared=True)(_held_by)(viewer, kind):
            return True
    return False


def _held_by(viewer: Viewer, kind: str) -> set[int]:
    model = MODELS[kind]
    text_columns = linking_columns(model)
    if model is Page:
        text_columns = ["text"]
    held = {pk for _, text in embedded_in(viewer.campaign, model, text_columns) for pk in embeds.ids_in(text)}
    for field in model._meta.concrete_fields:
        if field.related_model is Picture:
            pictured = model.objects.filter(campaign=viewer.campaign).exclude(**{field.name: None}).order_by()
            held.update(pictured.values_list(field.name, flat=True))
    return held

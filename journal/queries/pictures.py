"""Who may see a picture: whoever may see something that shows it."""

from typing import Any

from campaigns.models import Picture, Thing
from campaigns.viewer import Viewer
from cities.models import City
from journal.queries.name_index import LINKED, NameIndex

THINGS: dict[str, Any] = {kind: model for kind, model in LINKED.items() if issubclass(model, Thing)}


def may_see(viewer: Viewer, picture_id: int) -> bool:
    """It does not say whether there is such a picture."""
    if viewer.is_gm:
        return True
    known = NameIndex(viewer)
    for kind, model in THINGS.items():
        showing = model.objects.filter(campaign=viewer.campaign, picture=picture_id).values_list("pk", flat=True)
        if any(known.get(f"{kind}:{pk}") for pk in showing):
            return True
    if City.objects.seen_by(viewer).filter(map=picture_id, map_is_secret=False).exists():
        return True
    return Picture.objects.filter(pk=picture_id, sent_by=viewer.member).exists()

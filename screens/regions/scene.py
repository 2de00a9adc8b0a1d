"""The block that the party is in, on the Table and on a player's sheet. The TV's is in `tv`."""

from markupsafe import Markup

from campaigns.live.regions import Context, region
from campaigns.viewer import Viewer
from characters.queries import conditions, stats
from screens.queries import scene


@region("screens/dashboard/whereabouts.html", scene.GROUP_READS)
def heading(viewer: Viewer, has_party: bool) -> Context:
    return {"groups": scene.party_groups(viewer), "has_party": has_party}


def on_the_table(viewer: Viewer) -> Markup:
    block_id = scene.party_block_id(viewer)
    if not block_id:
        return Markup()
    return _on_the_table(viewer, block_id)


@region("screens/dashboard/scene.html", scene.READS | stats.CONDITION_READS.for_anyone())
def _on_the_table(viewer: Viewer, block_id: int) -> Context:
    shown = scene.scene_in(viewer, block_id)
    resident_ids = [resident.pk for resident in shown.residents] if shown else []
    return {"scene": shown, "tags": conditions.tags_by_character(viewer, resident_ids)}


def on_the_sheet(viewer: Viewer, character_id: int) -> Markup:
    block_id = scene.block_id_of(viewer, character_id)
    if not block_id:
        return Markup()
    return _on_the_sheet(viewer, block_id)


@region("screens/sheet/scene.html", scene.READS)
def _on_the_sheet(viewer: Viewer, block_id: int) -> Context:
    return {"scene": scene.scene_in(viewer, block_id)}

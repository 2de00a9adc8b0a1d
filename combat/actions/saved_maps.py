"""Saving a fight's map, and laying a saved one on a fight. Each is a copy, which later changes leave alone."""

from collections import defaultdict

from campaigns.log.action import GM, Action
from campaigns.log.queries import PREP
from cities.models import Block
from combat.actions import painting, regrouping
from combat.actions.telling import say
from combat.models import Fight, Layout, SavedGround, SavedLabel, SavedMap
from combat.models.layouts import LAYOUT_COLUMNS
from combat.queries import terrain
from combat.queries.fight_state import FightState
from combat.queries.saved_maps import as_hexes
from combat.queries.terrain import Label, Painted
from rulebook.clash import Side
from rulebook.errors import RuleError


def save(action: Action, fight: Fight, name: str, block: Block | None, stand_here: bool) -> SavedMap:
    """With `stand_here`, the places where the fighters are become its starting places."""
    saved = SavedMap(campaign=action.campaign, name=name, block=block)
    _require_free_name(action, saved)
    _copy_from(action, fight, saved, stand_here)
    action.tell(PREP, f"The map “{saved}” is saved{_for_block(saved)}.", GM, about=[fight])
    return saved


def replace(action: Action, saved: SavedMap, fight: Fight, stand_here: bool) -> None:
    """It keeps its name and its block."""
    saved.grounds.all().delete()
    saved.labels.all().delete()
    _copy_from(action, fight, saved, stand_here)
    action.tell(PREP, f"The saved map “{saved}” is replaced by that of “{fight}”.", GM, about=[fight])


def edit(action: Action, saved: SavedMap, name: str, block: Block | None) -> None:
    if (name, block) == (saved.name, saved.block):
        raise RuleError("Nothing was changed.")
    was_called = saved.name
    saved.name, saved.block = name, block
    _require_free_name(action, saved)
    saved.save(update_fields=["name", "block"])
    if name != was_called:
        text = f"The map “{was_called}” is now “{name}”{_for_block(saved)}."
    else:
        text = f"The map “{name}” is now tied to {block or 'no block'}."
    action.tell(PREP, text, GM)


def delete(action: Action, saved: SavedMap) -> None:
    action.tell(PREP, f"The saved map “{saved}” is deleted.", GM)
    saved.delete()


def use(action: Action, saved: SavedMap, fight: Fight, stay: bool) -> None:
    """On a fight that is open. Players are not told the map's name."""
    lay_on(action, saved, fight, stay)
    action.tell(PREP, f"“{fight}” is now on the map “{saved}”.", GM, about=[fight])
    if fight.running:
        say(action, FightState(action, fight), "The map changes.", kind="fight")


def lay_on(action: Action, saved: SavedMap, fight: Fight, stay: bool = False) -> None:
    """In place of all that the fight's map had. With `stay`, only fighters on blocked ground are moved."""
    _copy_layout(saved, fight)
    fight.save(update_fields=LAYOUT_COLUMNS)
    for rows in (fight.patches, fight.walls, fight.labels):
        rows.all().delete()
    painted: Painted = {}
    blocked = set(as_hexes(saved.walls))
    for ground in saved.grounds.select_related("kind"):
        painted |= dict.fromkeys(as_hexes(ground.hexes), ground.kind_id)
        if ground.kind.blocked:
            blocked.update(as_hexes(ground.hexes))
    painted |= dict.fromkeys(as_hexes(saved.walls))
    labels = {label.hex: Label(label.hex, label.text, label.secret) for label in saved.labels.all()}
    regrouping.regroup(FightState(action, fight), blocked, stay)
    painting.lay(action, FightState(action, fight), painted, labels.values())


def _copy_from(action: Action, fight: Fight, saved: SavedMap, stand_here: bool) -> None:
    walls, hexes_by_kind = [], defaultdict(list)
    for there, kind_id in sorted(terrain.painted(fight).items()):
        if kind_id is None:
            walls.append(list(there))
        else:
            hexes_by_kind[kind_id].append(list(there))
    labels = list(fight.labels.all())
    if not (fight.backdrop_id or walls or hexes_by_kind or labels):
        raise RuleError("This map is blank. Paint its ground or give it a picture first.")
    _copy_layout(fight, saved)
    if stand_here:
        saved.party_starts = _standing(fight, Side.PARTY) or saved.party_starts
        saved.foes_starts = _standing(fight, Side.FOES) or saved.foes_starts
    saved.walls = walls
    saved.save()
    owner = {"campaign": action.campaign, "saved_map": saved}
    SavedGround.objects.bulk_create(
        SavedGround(**owner, kind_id=kind_id, hexes=hexes) for kind_id, hexes in hexes_by_kind.items()
    )
    SavedLabel.objects.bulk_create(
        SavedLabel(**owner, q=label.q, r=label.r, text=label.text, secret=label.secret) for label in labels
    )


def _copy_layout(source: Layout, target: Layout) -> None:
    for column in LAYOUT_COLUMNS:
        setattr(target, column, getattr(source, column))


def _standing(fight: Fight, side: Side) -> list[list[int]]:
    """The places of those who lie in wait come last, as they will be filled last."""
    return [list(fighter.hex) for fighter in fight.fighters.filter(side=side).order_by("hidden", "arrives", "pk")]


def _require_free_name(action: Action, saved: SavedMap) -> None:
    others = SavedMap.objects.filter(campaign=action.campaign).exclude(pk=saved.pk)
    if saved.name.casefold() in {name.casefold() for name in others.values_list("name", flat=True)}:
        raise RuleError(f"A saved map is called “{saved.name}” already. Choose another name.", "name")


def _for_block(saved: SavedMap) -> str:
    if saved.block:
        return f", tied to {saved.block}"
    return ""

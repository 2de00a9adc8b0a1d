"""The ground of the demo's fights."""

from campaigns.log.action import Action, acting
from campaigns.log.queries import PREP
from campaigns.models import Member
from combat.actions import painting
from combat.models import Fight, GroundKind
from combat.queries.fight_state import FightState
from combat.queries.terrain import Label, Painted
from rulebook.hexes import Hex
from transfer.demo.cast import named

KINDS = {
    "^": "Rock",
    "v": "Sheer drop",
    ",": "Grass",
    ":": "Rough ground",
    "*": "Cover",
    "!": "Hazard",
    "~": "Water",
    "=": "Planks",
    "x": "Crates",
}
"""What each mark of a sketch stands for. A dot is open ground, and the middle mark is the middle of the map."""

LEDGE = """
^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ v v v v v
 ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ v v v v v
^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ v v v v v
 ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ , , , v v v v v v
^ ^ ^ ^ ^ ^ ^ ^ ^ . : : ^ . , , , , v v v v v
 ^ ^ ^ ^ ^ ^ . . . . : . . . . . , , v v v v v
^ ^ ^ ^ ^ . . . . * . . . . . . . . v v v v v
 . . . . . . . . . . . . . . . . . v v v v v v
. . . . . . . . . . . . . . . . . . v v v v v
 v v v , , , . . . . . . . . . . ! v v v v v v
v v v v , , , . . * * . . . . ! ! v v v v v v
 v v v v , , . . . . . . ! ! ! v v v v v v v v
v v v v v v . . . . . . ! v v v v v v v v v v
 v v v v v v v v v v v v v v v v v v v v v v v
v v v v v v v v v v v v v v v v v v v v v v v
 v v v v v v v v v v v v v v v v v v v v v v v
v v v v v v v v v v v v v v v v v v v v v v v
"""

QUAY = """
. . . . . . . . . . . . . . . . . ~ ~ ~ ~ ~ ~
 . . . . . . . . . . . . . . . . ~ ~ ~ ~ ~ ~ ~
. . . . . . . . . . . . . . . . . ~ ~ ~ ~ = ~
 . . . . . . . . . . . . . . . . ~ ~ ~ ~ = = ~
. . . . . . . . . . . . . . . . . ~ ~ ~ = = =
 . . . . . . . . . . x x . . . . ~ ~ ~ = = = =
. . . . . . . . . . . x . . . . . ~ ~ = = = =
 . . . . . . . . . . . . . . . . ~ ~ = = = = =
. . . . . . . . . . . . . . . . = = = = = = =
 . . . . . . . . . . . . . . . . ~ ~ = = = = =
. . . . . . . . . . . . . . . . . ~ ~ = = = =
 . . . . . . . . . . . . . . . . ~ ~ ~ = = = =
. . . . . . . . . . . . . . . . . ~ ~ ~ = = =
 ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
 ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
"""


def paint_the_ledge(gm: Member, fight: Fight) -> None:
    labels = [Label(Hex(2, 4), "Sheer drop"), Label(Hex(6, -4), "Three eggs", secret=True)]
    with acting(gm) as action:
        painting.lay(action, FightState(action, fight), _read(action, LEDGE), labels)
        action.tell(PREP, "Painted the ledge.", about=[fight])


def paint_the_quay(action: Action, fight: Fight) -> None:
    sea_wall = dict.fromkeys([Hex(-2, 3), Hex(-1, 3)])
    labels = [Label(Hex(-1, 4), "Rotten boards", secret=True)]
    painting.lay(action, FightState(action, fight), _read(action, QUAY) | sea_wall, labels)


def _read(action: Action, sketch: str) -> Painted:
    kind_ids = {mark: named(action.member, GroundKind, name).pk for mark, name in KINDS.items()}
    rows = [line.split() for line in sketch.strip().splitlines()]
    painted: Painted = {}
    for r, row in enumerate(rows, start=-(len(rows) // 2)):
        for column, mark in enumerate(row, start=-(len(row) // 2)):
            if mark in kind_ids:
                painted[Hex(column - r // 2, r)] = kind_ids[mark]
    return painted

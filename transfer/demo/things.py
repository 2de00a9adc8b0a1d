"""The demo's factions, creatures, herbs and items, written up by its GM."""

from campaigns.log.action import GM, acting
from campaigns.models import Member
from journal.queries.name_index import LINKED
from journal.queries.prose import as_stored

TEXTS = {
    ("faction", "The Low Tide"): {
        "description": (
            "Smugglers who know every drain on the waterfront. Ask at [[The Eel Market]], and one will find you."
            " %%They are three months behind with the watch's bribe.%%"
        ),
        "gm_notes": "They want a ship of their own, and would pay in favours for one that nobody will miss.",
    },
    ("creature", "Griffon"): {
        "lore": "Shepherds above [[Saltmarket]] lose a lamb to one each spring. It is said never to forget a voice.",
        "gm_notes": "It breaks off a fight to guard its ledge.",
    },
    ("weapon", "Sword"): {"gm_notes": "The smiths of [[Hammer Lane]] mark each blade, so a stolen one can be traced."},
}


def write_up_things(gm: Member) -> None:
    with acting(gm) as action:
        for (kind, name), texts in TEXTS.items():
            stored = {column: as_stored(action, text) for column, text in texts.items()}
            LINKED[kind].objects.filter(campaign=gm.campaign, name=name).update(**stored)
        action.tell("notes", "The Low Tide, the griffon and the sword are written up.", GM)

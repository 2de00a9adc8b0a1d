"""The demo's Saltmarket, written up by its GM."""

import tomllib
from pathlib import Path

from campaigns.log.action import GM, acting
from campaigns.models import Member
from cities.actions import building
from cities.models import Block, Neighborhood
from journal.queries.prose import as_stored
from screens.actions import hooks
from transfer.demo.cast import named

LEARNED = "The harbour watch has stopped coming to the market after dark. Nobody will say who pays them to stay away."


def write_up_places(gm: Member) -> None:
    texts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    with acting(gm) as action:
        blocks = {block.name: block for block in Block.objects.filter(campaign=gm.campaign)}
        for name, aloud in texts["aloud"].items():
            blocks[name].description = aloud
        for name, notes in texts["notes"].items():
            blocks[name].gm_notes = as_stored(action, notes)
        Block.objects.bulk_update([blocks[name] for name in texts["aloud"]], ["description", "gm_notes"])
        action.tell("notes", "The blocks of Saltmarket have words to read aloud.", GM)
    with acting(gm) as action:  # So that the hidden town has a piece of advice left to follow.
        building.change_neighborhood(action, named(gm, Neighborhood, "The Ford"), faction=None)
    with acting(gm) as action:
        hooks.reveal(action, hooks.add(action, named(gm, Block, "The Eel Market"), LEARNED))

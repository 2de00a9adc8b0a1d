"""The demo's pictures: portraits, the Eel Market, and a map of Saltmarket with its pins."""

from functools import cache
from importlib.resources import files

from campaigns import pictures
from campaigns.log.action import acting
from campaigns.models import Member
from characters.models import Character, CreatureKind
from cities.actions import maps
from cities.models import Block, City, Neighborhood
from journal.actions.pictures import set_picture
from transfer.demo.cast import named

PORTRAITS = {"Mercedes": "mercedes", "Jane": "jane", "Ansel": "ansel", "Mother Brill": "brill", "Captain Vesk": "vesk"}
NEIGHBORHOOD_PINS = {
    "Dockside": (250, 580),
    "Lantern Hill": (330, 270),
    "Collegium": (581, 286),
    "The Bastion": (794, 381),
}
BLOCK_PINS = {"The Eel Market": (437, 478), "Keel Yard": (610, 665), "Shingle Beach": (150, 765)}


def add_pictures(gm: Member) -> None:
    """Captain Vesk is hidden, so his portrait is a secret. The journal embeds the Gannet by its name."""
    names = [*PORTRAITS.values(), "eel-market", "saltmarket", "gannet", "griffon"]
    stored = {name: pictures.store(decoded(name)) for name in names}
    saltmarket = named(gm, City, "Saltmarket")
    with acting(gm) as action:
        for character, name in PORTRAITS.items():
            set_picture(action, named(gm, Character, character), stored[name])
        set_picture(action, named(gm, Block, "The Eel Market"), stored["eel-market"])
        pictures.add_picture(action, stored["gannet"])
        griffon = named(gm, CreatureKind, "Griffon")
        set_picture(action, griffon, stored["griffon"])
        griffon.known = True  # From the shepherds' tales. Only a known kind lends its picture to tokens.
        griffon.save(update_fields=["known"])
    with acting(gm) as action:
        maps.set_map(action, saltmarket, stored["saltmarket"])
        for name, where in NEIGHBORHOOD_PINS.items():
            maps.set_pin(action, saltmarket, named(gm, Neighborhood, name), *where)
        for name, where in BLOCK_PINS.items():
            maps.set_pin(action, saltmarket, named(gm, Block, name), *where)


@cache
def decoded(name: str) -> pictures.DecodedPicture:
    file = files("transfer.demo") / "art" / f"{name}.webp"
    return pictures.decode(file.read_bytes(), file.name)

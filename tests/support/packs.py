"""A port with one of everything, and packs sent through the pages."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import pictures
from campaigns.log.action import acting
from characters.models import Character, CreatureKind, Faction, Tie, Weapon
from cities.models import Block, BlockKind, City, Home, Hook, Neighborhood, Pin
from herblore.models import Effect, Herb, Part
from journal.models import Page
from tests.support.crawling import visit
from tests.support.pictures import png
from tests.support.zips import unzipped
from wares.models import BlockWare, Good, KindWare

SECRET = "zzsecret"
"""In every secret of the port."""


def build_port(cast):
    cast.gm.do("save_page", title=f"Plot {SECRET}", text="", audience="private")
    brill = cast.add("Brill", {"Athlete": 2}, "Sword", is_npc=True, calling="Fishwife", want=SECRET, notes=SECRET)
    tam = cast.add("Tam", is_npc=True, want="A boat", want_is_secret=False, looks=SECRET, looks_are_secret=True)
    cousin, unknown = cast.add("Cousin", is_npc=True, alias=SECRET), cast.add("Unrelated", is_npc=True)
    spy = cast.add(f"Spy {SECRET}", is_npc=True, hidden=True)
    lodger = cast.add(f"Lodger {SECRET}", is_npc=True)
    with acting(cast.gm.member) as action:

        def make(model, **values):
            return model.objects.create(campaign=cast.campaign, **values)

        def picture(colour):
            return pictures.add_picture(action, pictures.store(pictures.decode(png(colour), f"{SECRET}.png")))

        guild, cabal = make(Faction, name="Net Guild", angered=True), make(Faction, name=SECRET, secret=True)
        city = make(City, name="Port", revealed=True, picture=picture("red"), map=picture("green"), gm_notes=SECRET)
        quay = make(Neighborhood, city=city, name="Quay", revealed=True, faction=guild, safe_passage="Roofs")
        hill = make(Neighborhood, city=city, name="Hill", revealed=True, faction=cabal, chapter=SECRET)
        caves = make(Neighborhood, city=city, name=SECRET, picture=picture("black"))
        quay.connections.add(hill, caves)
        kind = make(BlockKind, name="Chandlery", shops=True, hooks=SECRET, names=SECRET)
        market = make(Block, neighborhood=quay, name="Market", kind=kind)
        den = make(Block, neighborhood=quay, name=f"Den {SECRET}", kind=kind, revealed=False)
        make(Block, neighborhood=caves, name=f"Grotto {SECRET}", kind=kind)
        make(Hook, block=market, text="A bell rings.", revealed=True)
        make(Hook, block=market, text=SECRET)
        make(Hook, block=market, text=f"%%All {SECRET}%%", revealed=True)
        make(Pin, block=market, across=1, down=2)
        make(Pin, block=den, across=3, down=4)
        tar, pitch = make(Good, name="Best tar", price=3), make(Good, name="Best pitch")
        kelp = make(Herb, name="Kelp")
        make(Effect, herb=kelp, name=SECRET, hidden=True)
        make(KindWare, kind=kind, good=tar)
        make(KindWare, kind=kind, good=pitch)
        make(KindWare, kind=kind, good=(usual := make(Good, name=f"Usual {SECRET}")), secret=True)
        make(BlockWare, block=market, good=usual, price=9)
        make(BlockWare, block=market, good=pitch, secret=True, price=987654)
        make(BlockWare, block=market, good=make(Good, name=f"Unknown {SECRET}", secret=True))
        make(BlockWare, block=market, good=make(Good, name=f"Smuggled {SECRET}"), secret=True)
        make(BlockWare, block=market, part=make(Part, herb=kelp, name="frond", dose=1))
        make(BlockWare, block=market, weapon=cast.named(Weapon, "Bow"), price=5)
        beast = make(CreatureKind, name=f"Beast {SECRET}", health=3, damage=1)
        cast.all(Character).filter(pk=tam.pk).update(kind=beast, damage=1)
        brill.memberships.add(guild, cabal, make(Faction, name=f"Joined on the sly {SECRET}"))
        brill.public_memberships.add(guild, cabal)
        for person in (brill, tam, spy, cast.jane):
            make(Home, character=person, block=market)
        make(Home, character=lodger, block=market, secret=True)
        for other in (tam, spy, cousin, cast.mercedes):
            make(Tie, character=brill, words="knows", other=other)
        make(Tie, character=brill, words=SECRET, faction=guild, secret=True)
        make(Tie, character=cousin, words="knows", other=unknown)
        market.description = (
            f"[[character:{brill.pk}!Old name {SECRET}|#{SECRET}]] and [[character:{spy.pk}!Spy {SECRET}]] "
            f"met [[Spy {SECRET}]], [[Spy {SECRET}|a man]], [[Spy {SECRET}|that spy {SECRET}]] and [[Unrelated]]. "
            f"[[page:{cast.all(Page).get().pk}!Plot {SECRET}]] [[gone:1!{SECRET}]] [[{SECRET}/Nowhere]] "
            f"![[{SECRET}.png]] ![[picture:{picture('blue').pk}!{SECRET}.png]] "
            f"%%{SECRET} ![[picture:{picture('white').pk}!x.png]]%%\n\n:::secret\n{SECRET}\n:::"
        )
        market.save()
    return city


def pack_of(cast, secrets="with", **chosen):
    response = cast.gm.get("export_pack", secrets=secrets, **{name: row.pk for name, row in chosen.items()})
    assert response.status_code == 200
    return response.getvalue()


def tables_in(pack):
    return json.loads(unzipped(pack)["pack.json"])["tables"]


def send(cast, pack):
    return cast.gm.client.post(cast.url("upload_pack"), {"file": SimpleUploadedFile("pack.zip", pack)})


def preview(cast, pack, otherwise="mine"):
    """The page, and what its form would send. That is None if there is nothing to merge."""
    response = send(cast, pack)
    assert response.status_code == 302, response.text
    page = visit(cast.gm, f"{response['Location']}&otherwise={otherwise}")
    if "nothing to merge" in page.html:
        return page.html, None
    return page.html, dict(next(form for form in page.forms if "shown" in form.values).values)


def merge(cast, pack, otherwise="mine", **values):
    """Returns what the GM is told."""
    return cast.gm.do("merge_pack", **preview(cast, pack, otherwise)[1] | values)

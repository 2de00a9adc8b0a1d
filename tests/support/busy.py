"""The demo with a row in every table, for tests that must take in all of them."""

from dataclasses import asdict

from campaigns.log.action import acting
from characters.models import Activity, Character, Style
from cities.models import CardTable, HiringSearch
from combat.models import Blow, Fight, Hit, Shot
from combat.queries.attacks import Rulings
from herblore.models import Dose, Patient
from rulebook.working import Term
from tests.support import secrets


def fill(demo):
    secrets.plant(demo)
    letter = {"title": "Fiája’s “letter” 🗡", "text": "To [[Jane]],\n[[Shared]]", "readers": [demo.other.member]}
    demo.gm.do("save_page", audience="chosen", **letter)
    doomed = demo.add("Doomed")
    demo.gm.do("save_page", title="Obituary", text="[[Doomed]]", audience="all")
    demo.gm.do("delete_character", doomed)
    cards = demo.all(CardTable).get()
    demo.gm.do("stake", cards, demo.jane, amount="1")
    demo.gm.do("deal", cards, demo.all(CardTable).get().step)
    ours, fight = {"campaign": demo.campaign}, demo.all(Fight).running().get()
    friend, foe = (fight.fighters.filter(side=side).order_by("pk").first() for side in ("party", "foes"))
    with acting(demo.gm.member):
        demo.mercedes.styles.add(demo.all(Style).first())
        friend.aimed_ahead, friend.rulings = f"{foe.pk}-0-0", asdict(Rulings(major=1, set_dv=9))
        friend.save()
        hit = Hit.objects.create(**ours, fight=fight, chooser=friend)
        Blow.objects.create(**ours, hit=hit, striker=foe, victim=friend, terms=[asdict(Term("Cutlass", 2))])
        Shot.objects.create(**ours, fight=fight, shooter=foe, target=friend, past_range=False, into_a_clash=True)
        Dose.objects.create(**ours, name="Draught", effect="Poison", herbs=1, drinker=foe.character, acts_on=9999)
        plan = {"character": demo.named(Character, "Ansel"), "position": 9, "days": 7, "approved": True, **ours}
        search = Activity.objects.create(kind="search", label="Looking for anyone", **plan)
        HiringSearch.objects.create(**ours, activity=search, kind="anyone")
        care = Activity.objects.create(kind="care", label="Caring", **plan)
        Patient.objects.create(**ours, activity=care, character=demo.mercedes, herbs=1)

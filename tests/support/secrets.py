"""Secrets planted in the demo, for tests that look for them where they must not be."""

from django.apps import apps
from django.db.models import TextField, Value
from django.db.models.functions import Concat

from campaigns.log.action import acting
from campaigns.models import Calendar
from campaigns.text.prose import prose_fields
from characters.models import AppliedCondition, Character, Condition, CreatureKind, Faction, SpecialAbility, Tie
from cities.models import Block, BlockKind, City, Home, Hook, Neighborhood
from combat.models import Fight, GroundKind, MapLabel, SavedLabel, SavedMap
from downtime.models import Occasion
from herblore.models import Effect
from journal.models import Evening, Page
from tests.support.crawling import visit
from tests.support.secret_pictures import plant_pictures
from threads.models import Thread
from wares.models import Good, KindWare

GM_ONLY = "zzgmonly"
MERCEDES_ONLY = "zzmercedesonly"
ANYTHING = "The Salt Road"


def plant(demo):
    with acting(demo.gm.member):
        demo.all(Character).filter(name="Captain Vesk").update(name=f"Vesk {GM_ONLY}", alias=f"Masked {GM_ONLY}")
        demo.all(Character).filter(name="Mercedes").update(notes=MERCEDES_ONLY, benefits=MERCEDES_ONLY)
        demo.all(Fight).filter(round=0).update(name=GM_ONLY)
        demo.all(MapLabel).filter(secret=True).update(text=GM_ONLY)
        demo.all(SavedMap).update(name=GM_ONLY)
        demo.all(SavedLabel).update(text=GM_ONLY)
        demo.all(Hook).filter(revealed=False).update(text=GM_ONLY)
        demo.all(BlockKind).update(hooks=GM_ONLY)
        demo.all(Block).filter(name="The Lucky Eel").update(name=GM_ONLY, revealed=False)
        demo.all(Neighborhood).filter(revealed=False).update(name=GM_ONLY)
        demo.all(City).filter(revealed=False).update(name=GM_ONLY)
        demo.all(Effect).filter(hidden=True).update(name=GM_ONLY)
        demo.all(Occasion).filter(secret=True).update(title=GM_ONLY)
        cabal = Faction.objects.create(campaign=demo.campaign, name=GM_ONLY, kind="military", secret=True, angered=True)
        demo.all(Neighborhood).filter(name="Lantern Hill").update(faction=cabal, chapter=GM_ONLY)
        _plant_among_people(demo, cabal)
        _plant_among_conditions(demo)
        _plant_among_wares(demo)
        _plant_among_threads(demo)
        _plant_among_things(demo, cabal)
        _plant_in_long_texts(demo)
        plant_pictures(demo, GM_ONLY)
    demo.gm.do("save_page", title=GM_ONLY, text="[[Jane]]", audience="private")
    demo.gm.do("save_page", title="Shared", text=f"[[Vesk {GM_ONLY}]]\n:::secret\n{GM_ONLY}\n:::", audience="all")
    filed = f"---\naliases: [{GM_ONLY} alias]\ntags: [{GM_ONLY}]\n---\n[[{GM_ONLY}/Shared]] #open %% #{GM_ONLY}2 %%"
    demo.gm.do("save_page", title="Shared", folder=GM_ONLY, text=filed, audience="all")
    _plant_in_a_table(demo)
    demo.player.do("save_page", title=MERCEDES_ONLY, text="[[Jane]]", audience="private")
    demo.gm.do("money", demo.mercedes, amount="1", way="pay", reason=MERCEDES_ONLY)
    demo.gm.do("hurt", demo.character(f"Vesk {GM_ONLY}"), damage=1)
    demo.gm.undo()
    _plant_in_a_recap(demo)


def _plant_in_a_recap(demo):
    """It is drafted from a log full of secrets, shared as it stands, and takes the place of the demo's own."""
    demo.gm.do("acquire", demo.mercedes, name=MERCEDES_ONLY, quantity=1, free="on")
    demo.gm.do("jot", text=GM_ONLY)
    demo.gm.do("recap")
    recap = demo.all(Page).latest("pk")
    assert GM_ONLY in recap.text
    with acting(demo.gm.member):
        Evening.objects.ended(demo.campaign).update(recap=recap)
    demo.gm.do("share_recap", recap)


def _plant_in_a_table(demo):
    """One roll that is told, of a row with secrets in it and around it, and one that is not."""
    rows = f"| 1 | [[Vesk {GM_ONLY}]] lies %%{GM_ONLY}%% | {GM_ONLY} |\n| 2 | {GM_ONLY} | |"
    text = f":::secret\n## {GM_ONLY}\n| d2 | {GM_ONLY} | {GM_ONLY} |\n|-|-|-|\n{rows}\n:::"
    demo.gm.do("save_page", title="Omens", text=text, audience="all")
    address = demo.url("page", demo.all(Page).get(title="Omens"))
    roll = visit(demo.gm, address).form("roll_table").url
    assert demo.gm.send(roll, {"real_dice": 1}).status_code == 200
    assert demo.gm.send(visit(demo.gm, address).form("tell_table_roll").url, {}).status_code == 200
    assert demo.gm.send(roll, {"real_dice": 2}).status_code == 200


def _plant_among_people(demo, cabal):
    """What is secret itself, and what is public but leads to a secret faction or a hidden block."""
    demo.all(Character).filter(want_is_secret=True).update(want=GM_ONLY)
    demo.all(Character).filter(name__in=["Widow Pell", "Jane"]).update(looks=GM_ONLY, looks_are_secret=True)
    demo.all(Character).filter(hidden=True).update(calling=GM_ONLY, looks=GM_ONLY)
    demo.all(Tie).filter(secret=True).update(words=GM_ONLY)
    osric = demo.character("Osric Tarhand")
    osric.ties.create(campaign=demo.campaign, words=GM_ONLY, other=demo.jane, secret=True)
    osric.ties.create(campaign=demo.campaign, words="serves", faction=cabal)
    osric.memberships.add(cabal)
    osric.public_memberships.add(cabal)
    demo.all(Home).filter(character=osric).update(block=demo.named(Block, GM_ONLY))


def _plant_among_conditions(demo):
    """A secret one on everybody, which touches every roll, and an open one that only a hidden NPC has."""
    ours = {"campaign": demo.campaign}
    curse = Condition.objects.create(**ours, name=f"Hex {GM_ONLY}", minor=1, secret=True)
    ends_on = demo.all(Calendar).get().today + 2
    AppliedCondition.objects.bulk_create(
        AppliedCondition(**ours, character=character, condition=curse, secret=True, lasts="days", ends_on=ends_on)
        for character in demo.all(Character)
    )
    demo.all(GroundKind).filter(name="Planks").update(condition=curse)
    mark = Condition.objects.create(**ours, name=f"Mark {GM_ONLY}", secret=True)
    AppliedCondition.objects.create(**ours, character=demo.character(f"Vesk {GM_ONLY}"), condition=mark)


def _plant_among_wares(demo):
    """A secret good under one counter, and one that every market lists as if it were on open sale."""
    demo.all(Good).filter(secret=True).update(name=f"Pass {GM_ONLY}")
    good = Good.objects.create(campaign=demo.campaign, name=f"Powder {GM_ONLY}", secret=True)
    KindWare.objects.create(campaign=demo.campaign, kind=demo.named(BlockKind, "Market"), good=good)


def _plant_among_threads(demo):
    """A secret thread, and a secret track on a public one."""
    demo.all(Thread).filter(secret=True).update(name=f"Scheme {GM_ONLY}", unit=GM_ONLY)
    demo.all(Thread).filter(steps=None).update(steps=4, filled=1, unit=GM_ONLY, track_is_secret=True)


def _plant_among_things(demo, cabal):
    """An unknown creature, the figures of one that is known, and the abilities that no player has."""
    demo.all(CreatureKind).filter(name="Bear").update(name=GM_ONLY)
    demo.all(CreatureKind).filter(name="Boar").update(known=True, attack=GM_ONLY)
    demo.all(SpecialAbility).exclude(faith=None).exclude(faith__members__player__isnull=False).update(text=GM_ONLY)
    cabal.miracles.create(campaign=demo.campaign, name=GM_ONLY)
    demo.all(SpecialAbility).exclude(creature=None).update(name=GM_ONLY, text=GM_ONLY)
    demo.character(f"Vesk {GM_ONLY}").own_abilities.create(campaign=demo.campaign, name=GM_ONLY)
    demo.all(SpecialAbility).filter(character=demo.mercedes).update(text=MERCEDES_ONLY)


def _plant_in_long_texts(demo):
    """In every `ProseField` there is. They come first, so that they are in a text that is cut short too."""
    vesk = demo.character(f"Vesk {GM_ONLY}")
    planted = f"%%{GM_ONLY}%% [[character:{vesk.pk}!{vesk.name}]] [[{vesk.name}]]\n\n> [!secret]\n> {GM_ONLY}\n\n"
    for model in apps.get_models():
        for column, field in prose_fields(model).items():
            if field.gm_only:
                demo.all(model).update(**{column: GM_ONLY})
            else:
                demo.all(model).update(**{column: Concat(Value(planted), column, output_field=TextField())})

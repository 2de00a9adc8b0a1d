"""Who lives in a block, and inventing someone who does."""

import pytest

from campaigns.log.action import acting
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.models import Character, Faction, Skill, Tie
from cities import drawings, townsfolk
from cities.actions import inventing
from cities.models import Block, BlockKind, Home, Neighborhood
from cities.queries.residents import residents_of
from tests.support.cast import snapshot


def names_at(cast, someone, block_name):
    viewer = Viewer(Campaign.objects.get(pk=cast.campaign.pk), someone.member)
    return [resident.name for resident in residents_of(viewer, cast.named(Block, block_name))]


def newest(cast):
    return cast.all(Character).with_stats().latest("pk")


def test_players_find_only_revealed_people_whose_home_is_public(demo):
    assert names_at(demo, demo.gm, "The Eel Market") == ["Mother Brill", "Judge Orsolya", "Captain Vesk"]
    for someone in (demo.player, demo.tv):
        assert names_at(demo, someone, "The Eel Market") == ["Mother Brill", "Judge Orsolya"]
        assert names_at(demo, someone, "The Wet Dog") == ["Widow Pell"]


def test_nobody_is_found_in_a_block_that_players_do_not_know(demo):
    demo.gm.do("reveal_place", "block", demo.named(Block, "The Wet Dog"), hide="")
    assert names_at(demo, demo.player, "The Wet Dog") == []


def test_one_tap_reveals_both_a_hidden_person_and_their_secret_home(demo):
    inn, vesk = demo.named(Block, "The Wet Dog"), demo.character("Captain Vesk")
    demo.gm.do("move_in", inn, who=vesk, secret="on")
    assert "Vesk" not in demo.player.log()
    assert "has moved to The Wet Dog" in demo.gm.refused("reveal_resident", demo.named(Block, "The Eel Market"), vesk)
    demo.gm.do("reveal_resident", inn, vesk)
    assert "Captain Vesk" in names_at(demo, demo.player, "The Wet Dog")
    assert "Captain Vesk" not in names_at(demo, demo.gm, "The Eel Market")
    assert "already known" in demo.gm.refused("reveal_resident", inn, vesk)


def test_the_dead_and_the_retired_keep_their_home_but_are_not_met_there(demo):
    demo.gm.do("retire", demo.character("Judge Orsolya"))
    for _ in range(3):
        demo.gm.do("hurt", demo.character("Mother Brill"), damage=50)
        if not demo.character("Mother Brill").in_play:
            break
    assert names_at(demo, demo.gm, "The Eel Market") == ["Captain Vesk"]
    assert demo.all(Home).filter(block__name="The Eel Market").count() == 3


def test_someone_invented_in_preparation_is_hidden_and_one_undo_takes_them_back(cast):
    before, heard = snapshot(), cast.player.log()
    casino = cast.named(Block, "The Lucky Eel")
    assert "New and hidden, at The Lucky Eel" in cast.gm.do("invent_resident", casino)
    person = newest(cast)
    jobs = townsfolk.townsfolk_of("Casino", "casino").jobs
    assert {track.skill.name for track in person.track_list} == set(jobs[person.calling.partition(",")[0]])
    assert (person.hidden, person.home.block, person.want_is_secret) == (True, casino, True)
    assert person.looks
    assert person.want
    assert cast.player.log() == heard
    cast.gm.undo()
    assert snapshot() == before


def test_someone_invented_where_the_party_is_is_met_at_once_and_keeps_their_want(cast):
    market = cast.named(Block, "The Eel Market")
    cast.gm.do("enter_block", market)
    cast.gm.do("invent_resident", market)
    person = newest(cast)
    assert names_at(cast, cast.player, "The Eel Market") == [person.name]
    assert f"the party meets {person.name} ({person.calling}). {person.looks}." in cast.player.log()
    assert person.want not in cast.player.log()
    assert person.want in cast.gm.log()


def test_thirty_in_one_block_differ_and_keep_a_secret_faction_secret(cast):
    with acting(cast.gm.member) as action:
        cabal = Faction.objects.create(campaign=cast.campaign, name="The Cabal", secret=True)
        cast.all(Neighborhood).update(faction=cabal)
        market = cast.named(Block, "The Eel Market")
        people = [inventing.invent_resident(action, market) for _ in range(30)]
    figures_and_marks = {part for person in people for part in person.looks.split(", with ")}
    assert len(figures_and_marks) == 60
    assert len({person.want for person in people}) == 30
    assert len({person.calling.partition(", ")[2] for person in people}) == 30
    assert len({person.calling.partition(", ")[0] for person in people[:12]}) == 12
    assert set(cast.all(Tie).values_list("faction", "secret")) == {(cabal.pk, True)}


def test_a_kind_and_skills_of_the_gms_own_still_give_someone_fitting(cast):
    with acting(cast.gm.member):
        kind = BlockKind.objects.create(campaign=cast.campaign, name="Souk", shops=True)
        cast.all(Block).update(kind=kind)
        for skill in cast.all(Skill):
            cast.all(Skill).filter(pk=skill.pk).update(name=f"Skill {skill.pk}")
    cast.gm.do("invent_resident", cast.named(Block, "Keel Yard"))
    person = newest(cast)
    assert person.calling.partition(",")[0] in townsfolk.townsfolk_of("Market", "market").jobs
    assert len(person.track_list) == 2


@pytest.mark.parametrize(("kind", "job"), [("Cookshop", "Baker"), ("Sun temples", "Priest"), ("Slum", "Beggar")])
def test_a_word_in_a_kinds_name_picks_its_people(kind, job):
    assert job in townsfolk.townsfolk_of(kind, drawings.drawing_for(kind, [])).jobs


def test_every_sort_of_place_has_jobs_with_the_starter_worlds_skills(cast):
    skills = set(cast.all(Skill).values_list("name", flat=True))
    sorts = [townsfolk.townsfolk_of("", sort) for sort in [*drawings.BY_WORD, "cookshop", "temple", "city"]]
    assert len({tuple(folk.jobs) for folk in sorts}) == len(sorts)
    assert {name for folk in sorts for names in folk.jobs.values() for name in names} <= skills


def test_only_those_who_live_elsewhere_or_nowhere_can_be_moved_in(cast):
    yard = cast.named(Block, "Keel Yard")
    cast.gm.do("move_in", yard, who=cast.add("Osric", is_npc=True))
    assert "Nobody to move" in cast.gm.read("move_in_panel", yard)
    assert "Osric" in cast.gm.read("move_in_panel", cast.named(Block, "Pie Corner"))

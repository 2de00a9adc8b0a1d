"""A character's picture, in the place of their monogram."""

import io

from campaigns.log.action import acting
from campaigns.models import Campaign, Line, Picture
from characters.models import Character, CreatureKind
from journal.models import Page
from tests.support.cast import Cast
from tests.support.crawling import PICTURE
from tests.support.fighting import Battle, foe, griffon
from tests.support.pictures import sees, sent_for_a_text, upload
from transfer.actions.campaigns import import_campaign
from transfer.campaign_file import reading
from transfer.campaign_file.writing import export_zip


def give_picture(cast, row, kind="character", colour="red"):
    cast.gm.do("set_picture", kind, row.pk, picture=upload(colour))
    return cast.all(Picture).last().pk


def shown_in(html):
    return set(map(int, PICTURE.findall(html)))


def test_a_portrait_reaches_open_pages_and_the_log(cast):
    screens = [(cast.gm, "dashboard"), (cast.player, "dashboard"), (cast.tv, "tv")]
    assert not any(shown_in(someone.read(route)) for someone, route in screens)
    picture_id = give_picture(cast, cast.mercedes)
    for someone, route in screens:
        assert shown_in(someone.read(route)) == {picture_id}
    cast.player.do("roll", cast.mercedes, cast.skill("Athlete"))
    assert shown_in(cast.gm.read("log")) == {picture_id}


def test_in_a_fight_players_see_no_portrait_of_a_hidden_foe(cast):
    masked = foe(cast, "Vesk", hidden=True, alias="Officer")
    secret, public = give_picture(cast, masked), give_picture(cast, cast.mercedes)
    battle = Battle(cast, [cast.mercedes], [masked], Mercedes=(0, 0), Vesk=(1, 0))
    assert f'<image href="{cast.url("picture", secret, "small")}"' in cast.gm.read("fight", battle)
    html = cast.player.read("fight", battle)
    assert "Officer" in html
    assert shown_in(html) == {public}


def test_in_a_fight_a_creature_takes_the_picture_of_its_kind_once_that_is_known(cast):
    kinds = cast.all(CreatureKind).filter(name="Griffon")
    picture_id = give_picture(cast, kinds.get(), "creature")
    battle = Battle(cast, [cast.mercedes], [griffon(cast)])
    with acting(cast.gm.member):
        cast.all(Character).update(hidden=False)
        kinds.update(known=False)
    assert shown_in(cast.player.read("fight", battle)) == set()
    with acting(cast.gm.member):
        kinds.update(known=True)
    assert shown_in(cast.player.read("fight", battle)) == {picture_id}
    assert sees(cast.player, picture_id)


def test_the_campaign_file_follows_pictures_in_the_log_and_in_texts(cast):
    give_picture(cast, cast.jane, colour="green")
    cast.gm.undo()  # So that no id is its number in the file.
    give_picture(cast, cast.mercedes)
    cast.player.do("roll", cast.mercedes, cast.skill("Athlete"))
    embed, _ = sent_for_a_text(cast.gm, "blue", "bay.png")
    cast.gm.do("save_page", title="Bay", text=embed, audience="all")
    cast.gm.do("save_text", "character", cast.jane.pk, "description", text=embed, was="")
    file = io.BytesIO()
    export_zip(cast.campaign, file)
    file.seek(0)

    theirs = Cast()
    with reading.opened(file) as campaign_file:
        import_campaign(theirs.user, campaign_file)
    theirs = theirs.moved_to(Campaign.objects.latest("pk"))
    tied = f"![[picture:{theirs.all(Picture).get(name='bay.png').pk}!bay.png]]"
    assert theirs.all(Page).get().text == theirs.jane.description == tied
    assert theirs.all(Line).get(kind="roll").roll.crest.picture_id == theirs.mercedes.picture_id


def test_a_hidden_creature_shows_its_known_kinds_picture_only_under_an_alias_that_names_the_kind(cast):
    kinds = cast.all(CreatureKind).filter(name="Griffon")
    picture_id = give_picture(cast, kinds.get(), "creature")
    battle = Battle(cast, [cast.mercedes], [griffon(cast)])
    with acting(cast.gm.member):
        kinds.update(known=True)
    assert shown_in(cast.player.read("fight", battle)) == {picture_id}
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Griffon").update(alias="Shape")
    assert shown_in(cast.player.read("fight", battle)) == set()

"""Pictures in and out with a whole campaign."""

import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from campaigns import pictures
from campaigns.log.action import acting
from campaigns.models import Campaign, Picture
from characters.models import Weapon
from combat.models import SavedMap
from tests.support.cast import Cast, snapshot
from tests.support.crawling import visit
from tests.support.pictures import png, upload
from tests.support.saved_maps import drawn, fight_on, save_cave
from tests.support.zips import exported, unzipped, zipped, zipped_again_on_a_mac
from transfer.campaign_file import zips
from transfer.campaign_file.writing import export


@pytest.fixture
def move_away(settings, tmp_path):
    """To a machine that has no pictures."""

    def move_away(name="elsewhere"):
        settings.DATA_DIR = tmp_path / name
        settings.DATA_DIR.mkdir()
        storage = settings.STORAGES["pictures"] | {"OPTIONS": {"location": settings.DATA_DIR / "pictures"}}
        settings.STORAGES = settings.STORAGES | {"pictures": storage}

    move_away("here")
    return move_away


@pytest.fixture
def pictured(cast, move_away):
    """The sword has a picture and another in its text, and Mercedes has a portrait."""
    sword = cast.named(Weapon, "Sword")
    cast.gm.do("set_picture", "weapon", sword, picture=upload("red", "sword.png"))
    cast.player.do("set_picture", "character", cast.mercedes, picture=upload("green", "me.png"))
    with acting(cast.gm.member) as action:
        hilt = pictures.add_picture(action, pictures.store(pictures.decode(png("blue"), "hilt.png")))
        cast.all(Weapon).filter(pk=sword.pk).update(description=f"Sharp. ![[picture:{hilt.pk}!hilt.png]]")
    return cast


def send(someone, content, **data):
    return someone.client.post("/campaigns/import/", {"file": SimpleUploadedFile("ours.zip", content), **data})


def imported(content, **data):
    cast = Cast()
    assert send(cast.gm, content, **data).status_code == 302
    return cast.moved_to(Campaign.objects.latest("pk"))


def served(cast):
    """Every size of every picture, by its name."""
    return {
        picture.name: [cast.gm.get("picture", picture, size).getvalue() for size in pictures.SIZES]
        for picture in cast.all(Picture)
    }


@pytest.mark.parametrize("handled", [bytes, zipped_again_on_a_mac])
def test_the_zip_carries_every_picture_to_another_machine(pictured, move_away, handled):
    response = pictured.gm.get("export_campaign_zip")
    content, before = response.getvalue(), served(pictured)
    assert response["Content-Disposition"].endswith('.zip"')
    assert unzipped(content)["campaign.json"] == export(pictured.campaign)
    move_away()
    copy = imported(handled(content))
    assert {name: files[0] for name, files in served(copy).items()} == {
        name: files[0] for name, files in before.items()
    }
    assert all(file.startswith(b"RIFF") for files in served(copy).values() for file in files)
    hilt = copy.named(Picture, "hilt.png")
    assert f"[[picture:{hilt.pk}!" in copy.named(Weapon, "Sword").description
    assert copy.player.get("picture", copy.mercedes.picture, "small").status_code == 200
    assert "missing" not in copy.gm.log()


def test_plain_json_works_names_what_it_lacks_and_gets_nobody_elses_picture(pictured):
    assert "leaves the pictures out" in pictured.gm.read("campaign")
    importer = Cast()
    response = send(importer.gm, pictured.gm.get("export_campaign").content)
    first_page = importer.gm.client.get(response["Location"]).text.partition('id="notices"')[2]
    copy = importer.moved_to(Campaign.objects.latest("pk"))
    assert not copy.all(Picture).exists()
    for told in (copy.gm.log(), first_page):
        assert "3 pictures are missing" in told
        assert "Sword (sword.png), Mercedes (me.png), in a text (hilt.png)" in told
    page = copy.gm.read("about", "weapon", copy.named(Weapon, "Sword"))
    assert "Sharp." in page
    assert not re.search(r"/pictures/\d", page)
    assert list(unzipped(exported(copy.campaign))) == ["campaign.json"]


def test_a_file_under_anothers_digest_gives_only_itself(pictured):
    files = unzipped(exported(pictured.campaign))
    theirs = pictured.named(Picture, "sword.png").digest
    files[f"pictures/{theirs}.webp"] = png("white", (7, 5))
    del files[f"pictures/{pictured.named(Picture, 'me.png').digest}.webp"]
    before = served(pictured)
    copy = imported(zipped(files))
    mine = copy.named(Picture, "sword.png")
    assert (mine.digest == theirs, mine.width, mine.height) == (False, 7, 5)
    assert "1 picture is missing" in copy.gm.log()
    assert served(pictured) == before


def test_a_wrong_zip_is_refused_with_its_cause_and_leaves_nothing(pictured, monkeypatch):
    good = exported(pictured.campaign)
    files = unzipped(good)
    first_picture = next(name for name in files if name.startswith("pictures/"))
    monkeypatch.setattr(zips, "MOST_FILES", 5)
    wrong = {
        "cut off or damaged": good[:-100],
        "is not a JPEG, PNG or WebP": zipped(files | {first_picture: b"<script></script>"}),
        "holds no .json": zipped({"note.md": b""}),
        "holds 2 .json": zipped(files | {"other.json": b"{}"}),
        "at most 5 files": zipped(files | {"a": b"", "b": b""}),
        "lies outside": zipped(files | {"../a": b""}),
    }
    before = snapshot(), Campaign.with_unlisted.count()
    for cause, content in wrong.items():
        response = send(pictured.gm, content)
        assert (response.status_code, cause in response.text) == (422, True), cause
    assert (snapshot(), Campaign.with_unlisted.count()) == before


def test_a_new_party_gets_the_worlds_pictures_and_not_the_old_players(pictured, move_away):
    content = exported(pictured.campaign)
    move_away()
    copy = imported(content, world_only="on")
    assert set(served(copy)) == {"sword.png", "hilt.png"}
    assert copy.named(Weapon, "Sword").picture.name == "sword.png"
    assert "missing" not in copy.gm.log()


def test_a_deleted_campaign_comes_back_with_its_pictures(pictured):
    before = served(pictured)
    pictured.gm.post("delete_campaign", name="Test")
    form = next(form for form in visit(pictured.gm, "/campaigns/").forms if "file" in form.values)
    pictured.gm.client.post(form.url, form.values)
    assert served(pictured.moved_to(Campaign.objects.get())) == before
    assert len(before) == 3


def test_the_commands(pictured, move_away, tmp_path):
    def run(*arguments):
        output, remarks = io.StringIO(), io.StringIO()
        call_command(*map(str, arguments), stdout=output, stderr=remarks)
        return output.getvalue(), remarks.getvalue()

    printed, remark = run("export_campaign")
    assert json.loads(printed)["name"] == "Test"
    assert "leaves the pictures out" in remark
    assert "leaves the pictures out" in run("export_campaign", "--output", tmp_path / "ours.json")[1]
    assert run("export_campaign", "--output", tmp_path / "ours.ZIP") == ("", "")
    move_away()
    assert "lacks their files: 3" in run("export_campaign", "--output", tmp_path / "lacking.zip")[1]
    gm = ("--gm", pictured.user.username)
    assert "3 pictures are missing" in run("import_campaign", tmp_path / "ours.json", *gm)[0]
    assert "missing" not in run("import_campaign", tmp_path / "ours.ZIP", "--any-size", *gm)[0]
    assert len(served(pictured.moved_to(Campaign.objects.latest("pk")))) == 3
    (tmp_path / "cut.zip").write_bytes((tmp_path / "ours.ZIP").read_bytes()[:500])
    with pytest.raises(CommandError, match=r"cut off.*Nothing was imported"):
        run("import_campaign", tmp_path / "cut.zip", *gm)


def test_a_new_party_gets_the_saved_maps_with_their_pictures(cast, move_away):
    _, fight = save_cave(cast)
    content = exported(cast.campaign)
    move_away()
    copy = imported(content, world_only="on")
    assert drawn(fight_on(copy, copy.named(SavedMap, "Cave"))) == drawn(fight)
    assert set(served(copy)) == {"photo.png"}

"""What a recap says, and what it keeps from the players."""

import html
from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.log.action import EVERYONE, GM, acting
from campaigns.models import Line
from characters.actions import health
from cities.models import Hook
from journal.models import Page
from rulebook.health import State
from tests.support.fighting import Battle, foe
from tests.support.gambling import card
from tests.support.passing import pass_days
from tests.support.recaps import aloud, end_evening, secret_part
from tests.support.shopping import key, market
from tests.support.showing import show
from tests.support.writing import article, write
from threads.actions import tracks
from threads.models import Thread

SWORD = "Combatant (Strength)"


def told(cast, **data):
    return " ".join(aloud(cast, end_evening(cast, **data)))


def injure(cast, name):
    cast.gm.do("hurt", cast.character(name), damage=cast.body(name).health)


def thread(cast, name, **values):
    with acting(cast.gm.member):
        return Thread.objects.create(campaign=cast.campaign, name=name, opened_on=0, steps=6, **values)


def move(cast, moved, steps):
    with acting(cast.gm.member) as action:
        tracks.move(action, Thread.objects.get(pk=moved.pk), steps)


def hook_at_the_market(cast, text):
    cast.gm.do("add_hook", market(cast), text=text)
    return cast.all(Hook).latest("pk")


def play_an_evening(cast):
    cast.gm.do("move_party", who=[cast.jane, cast.mercedes], block=market(cast))
    cast.gm.do("reveal", cast.add("Widow Pell", is_npc=True, hidden=True))
    for _ in range(2):
        cast.gm.do("sell_ware", market(cast), ware=key(cast, "Rope"), quantity=1, buyer=cast.jane, amount="3b")
    cast.gm.do("test", who=[cast.jane], skill=cast.skill("Footpad"), rank="Novice", how="open", real_dice=4)
    cast.gm.do("reveal_hook", hook_at_the_market(cast, "Someone bought every auger. %%Vesk did.%%"))
    foes = [foe(cast, "Vesk", hidden=True, alias="Masked officer"), foe(cast, "Rat")]
    battle = Battle(cast, [cast.mercedes, cast.jane], foes)
    cast.gm.do("hurt_fighter", battle, battle["Mercedes"], damage=4)
    cast.gm.do("hurt_fighter", battle, battle["Rat"], damage=30)
    cast.gm.do("remove_fighter", battle, battle["Vesk"])
    cast.gm.do("end_fight", battle)
    for amount in ("20b", "10b"):
        cast.gm.do("split", amount=amount, who=[cast.mercedes, cast.jane])
        cast.gm.do("acquire", name="Silver ring", quantity=1, free="on")
    cast.gm.do("tally", cast.mercedes, skill=cast.skill(SWORD))
    mystery = thread(cast, "The Gannet", secret=False, filled=1, unit="clues")
    for steps in (3, -1):
        move(cast, mystery, steps)
    move(cast, thread(cast, "The plot"), 1)
    pass_days(cast, 2)


def test_an_evening_is_retold_in_a_few_plain_sentences(cast):
    play_an_evening(cast)
    recap = end_evening(cast)
    assert recap.title == "Recap, to 3 Frost, year 1"
    assert aloud(cast, recap) == [
        "The party went to The Eel Market. 2 days passed. They met Widow Pell.",
        "In “Test fight”, Mercedes and Jane beat Masked officer and Rat.",
        "Mercedes took an injury. Rat died.",
        "The party gained 3s and Silver ring × 2.",
        "The party learned:",
        "- Someone bought every auger.",
        "“The Gannet” went from 1 to 3 of 6 clues.",
    ]
    assert secret_part(cast, recap).split("\n\n") == [
        "Jane spent 6b on Rope. Mercedes had a Flash of Insight in Combatant (Strength).",
        "“The plot” went from 0 to 1 of 6.",
    ]
    page = cast.other.read("page", recap)
    assert f'href="{cast.url("about", "character", cast.character("Widow Pell"))}"' in page
    for secret in ("Vesk", "The plot", "Rope", "Insight", "(unknown)"):
        assert secret not in page + cast.other.read("evenings") + recap.public_text


def test_the_gm_may_tell_everyone_of_insights_and_purchases(cast):
    cast.gm.do("tally", cast.mercedes, skill=cast.skill(SWORD))
    cast.gm.do("acquire", cast.jane, name="Lantern", quantity=1, amount="4b")
    cast.gm.do("money", cast.add("Spy", is_npc=True, hidden=True), amount="9b", way="receive")
    assert "Tell everyone of each character" in cast.gm.read("end_evening_panel")
    recap = end_evening(cast, tells_personal="on")
    assert aloud(cast, recap) == ["Jane spent 4b on Lantern. Mercedes had a Flash of Insight in Combatant (Strength)."]
    assert "Spy" not in recap.text


def test_what_was_undone_is_left_out_and_what_was_redone_is_kept(cast):
    injure(cast, "Jane")
    cast.gm.undo()
    injure(cast, "Mercedes")
    cast.gm.undo()
    cast.gm.undo()
    assert told(cast) == "Mercedes took an injury."


def test_a_long_evening_loses_no_injury(cast):
    injure(cast, "Mercedes")
    with acting(cast.gm.member) as action:
        for _ in range(400):
            action.tell("roll", "Jane rolls 1d6: 4.", EVERYONE)
    injure(cast, "Jane")
    assert told(cast) == "Mercedes and Jane each took an injury."


def test_someone_who_is_brought_back_is_not_said_to_be_dead(cast):
    while cast.mercedes.state is not State.DEAD:
        cast.gm.do("hurt", cast.mercedes, damage=99)
    cast.gm.do("heal", cast.mercedes, cast.mercedes.injury_list[0])
    assert told(cast) == "Mercedes came back from the dead."


@pytest.mark.parametrize("is_over", [True, False])
def test_an_injury_out_of_sight_is_retold_once_the_tv_shows_it(cast, is_over):
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Rat"), foe(cast, "Lurker")])
    for name in ("Jane", "Lurker"):
        cast.gm.do("rule_fighter", battle, battle[name], hidden="on")
        cast.gm.do("hurt_fighter", battle, battle[name], damage=cast.body(name).health)
    assert "injury" not in cast.player.log()
    if is_over:
        cast.gm.do("end_fight", battle)
    recap = end_evening(cast)
    public = " ".join(aloud(cast, recap))
    assert ("Jane took an injury" in public, "neither side won" in public) == (is_over, is_over)
    assert ("That fight is not over" in public) != is_over
    assert ("Lurker took" in public, "Lurker took" in secret_part(cast, recap)) == (False, True)


def test_an_alias_is_not_tied_to_the_person_who_is_met_later(cast):
    vesk = foe(cast, "Vesk", hidden=True, alias="Masked officer")
    cast.gm.do("end_fight", Battle(cast, [cast.mercedes], [vesk]))
    cast.gm.do("reveal", vesk)
    met, fought = end_evening(cast).public_text.split("\n\n")
    assert (f"character:{vesk.pk}=Vesk" in met, "Masked officer" in fought) == (True, True)
    assert f"character:{vesk.pk}=" not in fought


def test_what_was_revealed_and_hidden_again_is_left_out(cast):
    vesk = foe(cast, "Vesk", hidden=True, alias="Masked officer")
    cast.gm.do("reveal", vesk)
    injure(cast, "Vesk")
    hook = hook_at_the_market(cast, "The harbourmaster lies.")
    cast.gm.do("reveal_hook", hook)
    mystery = thread(cast, "The Gannet", secret=False)
    move(cast, mystery, 2)
    cast.gm.do("reveal", vesk, hide="")
    cast.gm.do("hide_hook", hook)
    with acting(cast.gm.member):
        cast.all(Thread).update(track_is_secret=True)
    assert end_evening(cast).public_text == "Masked officer took an injury."


def test_the_last_try_at_each_purpose_is_retold(cast):
    footpad = {"who": [cast.jane], "skill": cast.skill("Footpad"), "real_dice": 4}
    cast.gm.do("test", **footpad, rank="Master", how="open", purpose="To slip past the watch")
    cast.gm.do("test", **footpad, rank="Novice", how="open", purpose="To slip past the watch")
    cast.gm.do("test", **footpad, rank="Master", how="secret", purpose="To notice the tail")
    recap = end_evening(cast)
    assert aloud(cast, recap) == ["Put to the test:", "- “To slip past the watch”: Jane succeeded."]
    assert "“To notice the tail”: Jane failed." in secret_part(cast, recap)


def test_only_handouts_that_all_were_shown_and_still_have_are_named(cast):
    letter, note, slip = (write(cast.gm, "Come alone.", title, "private") for title in ("Letter", "Note", "Slip"))
    show(cast, "page", letter)
    show(cast, "page", note, phones=[cast.player], tv=False)
    show(cast, "page", slip)
    cast.gm.do("save_page", slip, title="Slip", text="Come alone.", was="Come alone.", audience="private")
    recap = end_evening(cast)
    assert aloud(cast, recap) == ["The party was shown Letter."]
    show(cast, "page", recap)
    assert "The party was shown" in cast.tv.read("tv")
    assert end_evening(cast) is None
    assert "The party was shown" not in cast.tv.read("tv")


def test_jotted_notes_keep_their_audience(cast):
    cast.gm.do("jot", text="Jane owes the ferryman %%who is a spy%%", public="")
    cast.gm.do("jot", text="The ferryman lied")
    recap = end_evening(cast)
    assert aloud(cast, recap) == ["Noted:", "- Jane owes the ferryman"]
    assert all(words in secret_part(cast, recap) for words in ("a spy", "The ferryman lied"))


def test_a_bout_is_one_fight_and_its_bets_are_told_to_all(cast):
    bout = card(cast, [cast.mercedes], [foe(cast, "Ox")])
    for stake in ("2", "3"):
        cast.gm.do("bet", bout, cast.jane, side="party", amount=stake)
    cast.gm.do("run_bout", bout, 0)
    cast.gm.do("settle_bout", bout, winner="foes")
    assert aloud(cast, end_evening(cast)) == [f"In “{bout}”, Mercedes lost to Ox.", "Jane lost 5b on bets."]


def test_goons_who_differ_by_a_letter_are_counted(cast):
    aliases = ["Pirate K", "Pirate B", "Pirate T", "Watchman C", "Masked officer"]
    foes = [foe(cast, f"Thug {number}", hidden=True, alias=alias) for number, alias in enumerate(aliases)]
    Battle(cast, [cast.mercedes], foes)
    assert "Mercedes took on 3 Pirates, Watchman C and Masked officer." in aloud(cast, end_evening(cast))[0]


def test_bets_are_summed(cast):
    cast.gm.do("casino_results", **{f"net{cast.jane.pk}": "5"})
    cast.gm.do("casino_results", **{f"net{cast.jane.pk}": "-7"})
    assert told(cast, tells_personal="on") == "Jane lost 2b on bets."


@pytest.mark.parametrize(
    "words", ["1. *a* [[Jane]] <b> &amp; #tag ==b== `c` [d](e)", "- a %%b%% :::secret <!-- c [!secret]", "::: x"]
)
def test_users_words_stay_words(cast, words):
    cast.gm.do("travel", who=[cast.jane], days=0, elsewhere=words)
    cast.gm.do("end_fight", Battle(cast, [cast.jane], [foe(cast, "Rat", hidden=True, alias="{who} *x*")]))
    move(cast, thread(cast, "The plot", unit=":::"), 1)
    recap = end_evening(cast)
    shown = html.unescape(article(cast.player, recap))
    assert (f"The party went to {words}." in shown, "{who} *x*" in shown, recap.tags) == (True, True, "")
    assert "plot" not in recap.public_text


def test_the_first_ending_of_an_old_campaign_starts_at_the_last_long_break(cast):
    injure(cast, "Jane")
    cast.campaign.events.update(at=F("at") - timedelta(days=7))
    injure(cast, "Mercedes")
    cast.campaign.events.update(at=F("at") - timedelta(days=1))
    cast.gm.do("save_page", title="Prep", text="For next week", audience="private")
    assert told(cast) == "Mercedes took an injury."


def test_lines_from_before_facts_were_kept_are_quoted(cast):
    cast.campaign.events.update(at=F("at") - timedelta(days=7))
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Vesk", hidden=True)])
    cast.gm.do("hurt_fighter", battle, battle["Mercedes"], damage=4)
    cast.gm.do("end_fight", battle)
    cast.all(Line).update(facts=None)
    cast.gm.do("split", amount="2b", who=[cast.mercedes, cast.jane])
    assert aloud(cast, end_evening(cast)) == [
        "The party gained 2b.",
        "Mercedes has 1 injury.",
        "## 1 Frost, year 1",
        "- “Test fight” begins, with the party first.\n- “Test fight” ends after 1 round.",
    ]


def test_the_log_drafts_the_same_text_within_its_filters(cast):
    injure(cast, "Jane")
    pass_days(cast, 1)
    injure(cast, "Mercedes")
    cast.gm.do("split", amount="2b", who=[cast.mercedes, cast.jane])
    for filters, text in [
        ({"until": "1 Frost"}, "Jane took an injury."),
        ({"character": cast.mercedes}, "Mercedes took an injury."),
        ({"since": "2 Frost", "kind": "money and gear"}, "The party gained 2b."),
    ]:
        cast.gm.do("recap", **filters)
        page = cast.all(Page).latest("pk")
        assert (aloud(cast, page), page.audience) == ([text], "private")
    assert "told nothing" in cast.gm.refused("recap", since="9 Frost")


def test_someone_known_who_is_shown_is_named(cast):
    show(cast, "character", cast.add("Widow Pell", is_npc=True))
    assert told(cast) == "The party was shown Widow Pell."


@pytest.mark.parametrize(
    ("edited", "retold"),
    [("A lamp burns. %%It is Vesk's.%%", "The party learned: - A lamp burns."), ("%%It is Vesk's.%%", "")],
)
def test_a_hook_is_retold_without_what_was_made_secret_since(cast, edited, retold):
    cast.gm.do("move_party", who=[cast.jane], block=market(cast))
    hook = hook_at_the_market(cast, "A lamp burns. It is Vesk's.")
    cast.gm.do("reveal_hook", hook)
    with acting(cast.gm.member):
        cast.all(Hook).filter(pk=hook.pk).update(text=edited)
    assert told(cast) == f"The party went to The Eel Market. {retold}".strip()


def test_a_death_that_is_announced_as_the_fight_ends_is_no_secret(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Griffon")])
    with acting(cast.gm.member) as action:
        health.hurt_by_hand(action, cast.character("Griffon"), 99, GM)
    cast.gm.do("end_fight", battle)
    recap = end_evening(cast)
    assert (aloud(cast, recap)[-1], secret_part(cast, recap)) == ("Griffon died.", "")


def test_what_the_partys_purse_pays_out_is_retold(cast):
    cast.gm.do("money", amount="8s", way="receive")
    cast.gm.do("money", amount="5s", way="pay", reason="A bribe")
    assert told(cast) == "The party gained 8s, and spent 5s."


def test_the_panel_previews_what_ticking_its_box_tells_everyone(cast):
    cast.gm.do("acquire", cast.jane, name="Lantern", quantity=1, amount="4b")
    assert "nothing to retell to the players" in cast.gm.read("end_evening_panel")
    assert "nothing to retell to the players" not in cast.gm.read("end_evening_panel", tells_personal="on")


def test_a_thread_that_was_resolved_in_public_and_then_hidden_is_a_secret(cast):
    mystery = thread(cast, "The Gannet", secret=False)
    cast.gm.do("set_thread_status", mystery, status="resolved")
    with acting(cast.gm.member):
        cast.all(Thread).update(secret=True)
    recap = end_evening(cast)
    assert (recap.public_text.strip(), secret_part(cast, recap)) == ("", "“The Gannet” is resolved.")


def test_an_undo_says_if_a_recap_has_told_of_it(cast):
    warning = "may still tell of that"
    cast.gm.do("jot", text="Told by mistake", public="")
    told_openly = cast.last_event
    cast.gm.do("jot", text="For me alone")
    kept_secret = cast.last_event
    end_evening(cast)
    cast.gm.do("jot", text="Of the next evening", public="")
    assert warning not in cast.gm.undo(cast.last_event)
    assert warning not in cast.gm.undo(kept_secret)
    assert f"“{cast.all(Page).get().title}”, which {warning}" in cast.gm.undo(told_openly)
    assert warning not in cast.player.log()
    assert warning not in cast.gm.undo(cast.last_event)


def test_the_lists_of_a_recap_are_no_tables_to_roll_on(cast):
    for note in ("The ferryman lied", "The lamp is out"):
        cast.gm.do("jot", text=note)
    recap = end_evening(cast)
    copy = write(cast.gm, recap.text, "Copy", "private")
    assert [">d2<" in "".join(cast.gm.read("page", page).split()) for page in (copy, recap)] == [True, False]

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from campaigns.log import triggers
from campaigns.log.action import acting
from campaigns.models import Change, GameRow
from characters.models import Call, Character, Skill
from tests.support.cast import Cast, snapshot
from tests.support.crawling import visit
from tests.support.depth import seeds
from tests.support.undoing import rewind
from tests.support.wandering import Wanderer

SEATS = ("revoke_link", "remove_player")
TAKING_BACK = ("undo", "rewind")


def test_only_the_table_and_its_log_stand_outside_the_game():
    ours = [model for model in apps.get_models() if not model.__module__.startswith(("django.", "axes."))]
    outside = {model.__name__ for model in ours if not issubclass(model, GameRow)}
    assert outside == {"User", "Site", "Campaign", "Member", "Event", "Line", "Subject", "Change", "Recording"}


def test_every_game_table_refuses_a_write_outside_an_action(demo):
    filled = [model for model in triggers.game_tables().values() if model._base_manager.exists()]
    assert len(filled) > 20
    for model in filled:
        with pytest.raises(IntegrityError, match=triggers.OUTSIDE_AN_ACTION), transaction.atomic():
            connection.cursor().execute(f'UPDATE "{model._meta.db_table}" SET id = id')


def test_an_action_cannot_write_to_another_campaign(cast):
    elsewhere = Cast()
    with pytest.raises(IntegrityError, match=triggers.OUTSIDE_AN_ACTION), acting(cast.gm.member):
        elsewhere.all(Skill).update(description="Ours now")


@pytest.mark.parametrize("seed", seeds())
def test_random_actions_are_undone_and_redone_exactly(demo, seed):
    wanderer, history = Wanderer(demo, seed, avoid=SEATS + TAKING_BACK), []
    wanderer.check_invariants("the demo")  # Each undo here ends in a state that was checked on the way.
    for _ in range(130):
        before, version = snapshot(), demo.version
        if not wanderer.step() or demo.version == version:  # Reading a handout is no action.
            assert snapshot() == before
        elif (event := demo.last_event).undoable:
            after = snapshot()
            demo.gm.undo()
            assert snapshot() == before, event.lines.first().text
            demo.gm.undo()
            assert snapshot() == after, event.lines.first().text
            history.append((demo.last_event, before))
    assert len(+wanderer.done) > 30
    for event, before in reversed(history):
        demo.gm.undo(event)
        assert snapshot() == before


@pytest.mark.parametrize("seed", seeds(3))
def test_an_undo_out_of_order_is_clean_or_refused_and_a_rewind_is_exact(demo, seed):
    kept_by_a_rewind = ("notes", "gm_notes", "save_text", "save_page", "delete_page", "recap")
    kept_by_a_rewind += ("save_plan", "add_plan_line", "add_to_tonight", "save_ruling")
    demo.campaign.events.filter(is_writing=True).update(undoable=False)  # It keeps the undoing of a text too.
    wanderer = Wanderer(demo, seed, avoid=(*SEATS, "rewind", *kept_by_a_rewind))
    start, first, outcomes = snapshot(), demo.version + 1, []
    for _ in range(110):
        wanderer.step()
        standing = list(demo.campaign.events.filter(number__gte=first, undoable=True, undone=False).order_by("number"))
        if standing and wanderer.random.random() < 0.5:
            before = snapshot()
            response = demo.gm.post("undo", wanderer.random.choice(standing[-8:]).number)
            outcomes.append(response.status_code)
            connection.check_constraints()
            if response.status_code == 200:
                wanderer.check_invariants("undo")
            else:
                assert snapshot() == before
    assert set(outcomes) == {200, 422}
    rewind(demo, demo.campaign.events.filter(number__gte=first, undoable=True).earliest("number"))
    assert snapshot() == start
    wanderer.check_invariants("rewind")


def test_undo_restores_only_the_columns_that_it_changed(cast):
    cast.gm.do("hurt", cast.mercedes, damage=1)
    hurt = cast.last_event
    cast.gm.do("money", cast.mercedes, amount="30", way="pay")
    cast.gm.undo(hurt)
    assert (cast.mercedes.damage, cast.mercedes.purse) == (0, 70)


def test_a_refusal_names_the_later_change_of_the_same_column(cast):
    cast.gm.do("hurt", cast.mercedes, damage=1)
    first = cast.last_event
    cast.gm.do("hurt", cast.mercedes, damage=2)
    assert "Mercedes takes 2 damage" in cast.gm.refused("undo", first.number)


def test_a_refusal_names_what_has_come_to_depend_on_a_row(cast):
    tam = cast.add("Tam")
    made = cast.last_event
    cast.gm.do("tally", tam, skill=cast.skill("Sailor"))
    assert "Tam gains a tally in Sailor" in cast.gm.refused("undo", made.number)


def test_a_refusal_names_the_deletion_of_a_row_that_is_needed(cast):
    cast.gm.do("test", who=[cast.jane], skill=cast.skill("Sailor"), rank="Novice", how="call")
    cast.gm.do("withdraw", cast.jane, cast.all(Call).get())
    withdrawn = cast.last_event
    cast.gm.do("delete_character", cast.jane)
    assert "Jane is deleted" in cast.gm.refused("undo", withdrawn.number)


def test_nothing_is_undone_twice_or_alone_across_a_date(cast):
    cast.gm.do("money", cast.mercedes, amount="1", way="pay")
    paid = cast.last_event
    cast.gm.undo()
    assert "already undone" in cast.gm.refused("undo", paid.number)
    assert cast.gm.undo().startswith("Redone: Mercedes pays 1b")
    cast.gm.do("set_date", day=9, month=0, year=1)
    assert "date has changed" in cast.gm.refused("undo", paid.number)


def test_rewind_lists_what_goes_keeps_notes_and_can_be_undone(cast):
    cast.gm.do("hurt", cast.mercedes, damage=5)
    point = cast.last_event
    cast.player.do("notes", cast.mercedes, text="Never trust a ferryman", was="")
    cast.gm.do("set_date", day=9, month=0, year=1)
    after = snapshot()
    listing = visit(cast.gm, cast.url("rewind_panel", point.number)).html
    assert "takes 5 damage" in listing
    assert "Take back 2 actions" in listing
    assert "Look it over again" in cast.gm.refused("rewind", point.number, version=cast.version - 1)
    rewind(cast, point)
    assert (cast.body("Mercedes").injuries, cast.today, cast.mercedes.notes) == (0, 0, "Never trust a ferryman")
    assert cast.campaign.events.get(pk=point.pk).undone
    cast.gm.undo()
    assert snapshot() == after
    assert not cast.campaign.events.get(pk=point.pk).undone


def test_an_undo_is_told_only_to_those_who_knew(cast):
    cast.gm.do("test", who=[cast.mercedes], skill=cast.skill("Grokist"), rank="Sage", how="secret")
    secret = cast.last_event
    cast.gm.undo()
    cast.gm.undo()
    cast.gm.do("money", cast.mercedes, amount="77", way="pay")
    cast.gm.undo()
    rewind(cast, secret)
    assert "Grokist" not in cast.player.log() + cast.other.log()
    assert "Undone: Mercedes pays 7s 7b" in cast.player.log()
    assert "7s 7b" not in cast.other.log()


def test_old_undo_records_go_and_the_log_stays(cast, monkeypatch):
    monkeypatch.setattr("campaigns.log.action.UNDO_DEPTH", 3)
    cast.gm.do("hurt", cast.mercedes, damage=1)
    oldest = cast.last_event
    for remaining in (True, True, False):
        cast.gm.do("roll_dice", dice="1d6")
        assert oldest.changes.exists() is remaining
    assert "can be taken back" in cast.gm.refused("undo", oldest.number)
    assert "takes 1 damage" in cast.gm.log()


def test_a_migration_clears_undo_records_and_the_triggers_come_back(cast):
    cast.gm.do("hurt", cast.mercedes, damage=1)
    connection.check_constraints()
    triggers.before_migrate(plan=[])
    assert Change.objects.exists()
    triggers.before_migrate(plan=["a migration"])
    cast.all(Character).update(purse=1)
    triggers.after_migrate()
    assert not Change.objects.exists()
    assert not cast.last_event.undoable
    with pytest.raises(IntegrityError), transaction.atomic():
        cast.all(Character).update(purse=2)


def test_an_undo_that_would_leave_an_invalid_row_is_refused(cast):
    sailor, events = cast.all(Skill).filter(name="Sailor"), []
    for values in ({"physical": True, "mental": False, "social": False}, {"mental": True}, {"physical": False}):
        with acting(cast.gm.member) as action:
            sailor.update(**values)
            action.tell("world", f"Set {values}.")
        events.append(cast.last_event)
    assert "Set {'physical': False}" in cast.gm.refused("undo", events[1].number)


def test_undoing_the_latest_walks_back_past_notes_and_undos(cast):
    for damage in (1, 2):
        cast.gm.do("hurt", cast.mercedes, damage=damage)
    cast.player.do("notes", cast.mercedes, text="Mine")
    assert [cast.gm.do("undo")[:25] for _ in range(2)] == ["Undone: Mercedes takes 2 ", "Undone: Mercedes takes 1 "]
    assert cast.mercedes.notes == "Mine"


def test_a_rewind_of_nothing_but_notes_is_refused(cast):
    cast.player.do("notes", cast.mercedes, text="Mine")
    assert "Only notes were written" in cast.gm.refused("rewind", cast.last_event.number, version=cast.version)

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from campaigns import triggers
from campaigns.action import acting
from campaigns.models import Change, GameRow
from characters.models import Call, Character, Skill
from tests.cast import Table, snapshot
from tests.crawling import visit
from tests.depth import seeds
from tests.wandering import Wanderer

SEATS = ("revoke_link", "remove_player")
TAKING_BACK = ("undo", "rewind")


def rewind(table, event):
    return table.gm.do("rewind", event.number, version=table.version)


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


def test_an_action_cannot_write_to_another_campaign(table):
    elsewhere = Table()
    with pytest.raises(IntegrityError, match=triggers.OUTSIDE_AN_ACTION), acting(table.gm.member):
        elsewhere.all(Skill).update(description="Ours now")


@pytest.mark.parametrize("seed", seeds())
def test_random_actions_are_undone_and_redone_exactly(demo, seed):
    wanderer, history = Wanderer(demo, seed, avoid=SEATS + TAKING_BACK), []
    wanderer.check_invariants("the demo")  # Each undo here ends in a state that was checked on the way.
    for _ in range(130):
        before = snapshot()
        if not wanderer.step():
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
    wanderer = Wanderer(demo, seed, avoid=(*SEATS, "rewind", "notes", "gm_notes", "save_page", "delete_page", "recap"))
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


def test_undo_restores_only_the_columns_that_it_changed(table):
    table.gm.do("hurt", table.mercedes, damage=1)
    hurt = table.last_event
    table.gm.do("money", table.mercedes, amount="30", way="pay")
    table.gm.undo(hurt)
    assert (table.mercedes.damage, table.mercedes.purse) == (0, 70)


def test_a_refusal_names_the_later_change_of_the_same_column(table):
    table.gm.do("hurt", table.mercedes, damage=1)
    first = table.last_event
    table.gm.do("hurt", table.mercedes, damage=2)
    assert "Mercedes takes 2 damage" in table.gm.refused("undo", first.number)


def test_a_refusal_names_what_has_come_to_depend_on_a_row(table):
    tam = table.add("Tam")
    made = table.last_event
    table.gm.do("tally", tam, skill=table.skill("Sailor"))
    assert "Tam gains a tally in Sailor" in table.gm.refused("undo", made.number)


def test_a_refusal_names_the_deletion_of_a_row_that_is_needed(table):
    table.gm.do("test", who=[table.jane], skill=table.skill("Sailor"), rank="Novice", how="call")
    table.gm.do("withdraw", table.jane, table.all(Call).get())
    withdrawn = table.last_event
    table.gm.do("delete_character", table.jane)
    assert "Jane is deleted" in table.gm.refused("undo", withdrawn.number)


def test_nothing_is_undone_twice_or_alone_across_a_date(table):
    table.gm.do("money", table.mercedes, amount="1", way="pay")
    paid = table.last_event
    table.gm.undo()
    assert "already undone" in table.gm.refused("undo", paid.number)
    assert table.gm.undo().startswith("Redone: Mercedes pays 1b")
    table.gm.do("set_date", day=9, month=0, year=1)
    assert "date has changed" in table.gm.refused("undo", paid.number)


def test_rewind_lists_what_goes_keeps_notes_and_can_be_undone(table):
    table.gm.do("hurt", table.mercedes, damage=5)
    point = table.last_event
    table.player.do("notes", table.mercedes, text="Never trust a ferryman", was="")
    table.gm.do("set_date", day=9, month=0, year=1)
    after = snapshot()
    listing = visit(table.gm, table.url("rewind_panel", point.number)).html
    assert "takes 5 damage" in listing
    assert "Take back 2 actions" in listing
    assert "Look it over again" in table.gm.refused("rewind", point.number, version=table.version - 1)
    rewind(table, point)
    assert (table.body("Mercedes").injuries, table.today, table.mercedes.notes) == (0, 0, "Never trust a ferryman")
    assert table.campaign.events.get(pk=point.pk).undone
    table.gm.undo()
    assert snapshot() == after
    assert not table.campaign.events.get(pk=point.pk).undone


def test_an_undo_is_told_only_to_those_who_knew(table):
    table.gm.do("test", who=[table.mercedes], skill=table.skill("Grokist"), rank="Sage", how="secret")
    secret = table.last_event
    table.gm.undo()
    table.gm.undo()
    table.gm.do("money", table.mercedes, amount="77", way="pay")
    table.gm.undo()
    rewind(table, secret)
    assert "Grokist" not in table.player.log() + table.other.log()
    assert "Undone: Mercedes pays 7s 7b" in table.player.log()
    assert "7s 7b" not in table.other.log()


def test_old_undo_records_go_and_the_log_stays(table, monkeypatch):
    monkeypatch.setattr("campaigns.action.UNDO_DEPTH", 3)
    table.gm.do("hurt", table.mercedes, damage=1)
    oldest = table.last_event
    for remaining in (True, True, False):
        table.gm.do("roll_dice", dice="1d6")
        assert oldest.changes.exists() is remaining
    assert "can be taken back" in table.gm.refused("undo", oldest.number)
    assert "takes 1 damage" in table.gm.log()


def test_a_migration_clears_undo_records_and_the_triggers_come_back(table):
    table.gm.do("hurt", table.mercedes, damage=1)
    connection.check_constraints()
    triggers.before_migrate(plan=[])
    assert Change.objects.exists()
    triggers.before_migrate(plan=["a migration"])
    table.all(Character).update(purse=1)
    triggers.after_migrate()
    assert not Change.objects.exists()
    assert not table.last_event.undoable
    with pytest.raises(IntegrityError), transaction.atomic():
        table.all(Character).update(purse=2)


def test_an_undo_that_would_leave_an_invalid_row_is_refused(table):
    sailor, events = table.all(Skill).filter(name="Sailor"), []
    for values in ({"physical": True, "mental": False, "social": False}, {"mental": True}, {"physical": False}):
        with acting(table.gm.member) as action:
            sailor.update(**values)
            action.tell("world", f"Set {values}.")
        events.append(table.last_event)
    assert "Set {'physical': False}" in table.gm.refused("undo", events[1].number)


def test_undoing_the_latest_walks_back_past_notes_and_undos(table):
    for damage in (1, 2):
        table.gm.do("hurt", table.mercedes, damage=damage)
    table.player.do("notes", table.mercedes, text="Mine")
    assert [table.gm.do("undo")[:25] for _ in range(2)] == ["Undone: Mercedes takes 2 ", "Undone: Mercedes takes 1 "]
    assert table.mercedes.notes == "Mine"


def test_a_rewind_of_nothing_but_notes_is_refused(table):
    table.player.do("notes", table.mercedes, text="Mine")
    assert "Only notes were written" in table.gm.refused("rewind", table.last_event.number, version=table.version)

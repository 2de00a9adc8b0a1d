"""Starting a campaign, from the starter world or from a file, and deleting one."""

from collections.abc import Callable

from django.db import connection, transaction

from campaigns.action import EVERYONE, GM, Audience, acting
from campaigns.live import hub
from campaigns.models import Calendar, Campaign, Change, HouseRules, Member, User
from campaigns.triggers import recording
from characters.models import Party
from play import starter
from play.archive import deleted, loading, reading, writing
from play.archive.format import models, rows_of
from play.archive.reading import Archive
from play.archive.world import world_of
from rulebook.errors import RuleError


def found(user: User, name: str, key: str = "", is_demo: bool = False) -> Member:
    """Make a campaign with its own copy of the starter world, and return the GM's seat."""

    def fill(seat: Member) -> None:
        for model in (HouseRules, Calendar, Party):
            model.objects.create(campaign=seat.campaign)
        starter.copy_into(seat.campaign)

    campaign = Campaign(name=name, is_demo=is_demo, shows_guide=not is_demo)
    return _start(user, campaign, key, fill, f"{name} begins.", EVERYONE)


def bring_in(user: User, archive: Archive, key: str = "", name: str = "", world_only: bool = False) -> Member:
    """Make a campaign from a file, all or nothing."""
    name = name or _free_name(user, archive.name)
    tables = world_of(archive.tables) if world_only else archive.tables
    news = f"{name} begins, in the world of {archive.name}." if world_only else "Imported. Each player has a new link."
    campaign = Campaign(name=name, shows_guide=world_only)
    return _start(user, campaign, key, lambda seat: loading.load(tables, seat), news, GM)


def _free_name(user: User, name: str) -> str:
    taken = {one.name.casefold() for one in Campaign.objects.run_by(user)}
    names = [name, *(f"{name[:70]} ({number})" for number in range(2, len(taken) + 2))]
    return next(one for one in names if one.casefold() not in taken)


@transaction.atomic
def _start(user: User, campaign: Campaign, key: str, fill: Callable[[Member], None], news: str, to: Audience) -> Member:
    User.objects.select_for_update().get(pk=user.pk)  # Two sends of one key take turns here, so that it acts once.
    if key and (seat := Member.objects.filter(user=user, campaign__events__key=key).first()):
        return seat
    campaign.save()
    seat = campaign.members.create(user=user, name="GM")
    with recording(campaign.pk, None):
        fill(seat)
    with acting(seat, key) as action:
        action.for_good()
        action.tell("table", news, to)
    return seat


@transaction.atomic
def delete(campaign: Campaign, user: User) -> None:
    """No row goes before an export is tried out and on the disk. The lock keeps any action from falling between."""
    if not campaign.lock():
        return
    content = writing.export(campaign)
    try:
        with transaction.atomic():
            bring_in(user, reading.read(content))
            transaction.set_rollback(True)
    except RuleError as refusal:
        raise RuleError(f"Nothing was deleted, since its export could not be brought back. {refusal.message}") from None
    deleted.keep(campaign, user, content)
    with recording(campaign.pk, None), connection.cursor() as cursor:
        Change.objects.filter(event__campaign=campaign).delete()
        # Table by table, since Django would load every row, and then refuse for those that are in use.
        for model in reversed(models().values()):
            ids, values = rows_of(model, campaign).order_by().values("pk").query.sql_with_params()
            cursor.execute(f'DELETE FROM "{model._meta.db_table}" WHERE id IN ({ids})', values)
        campaign.delete()
    transaction.on_commit(hub.wake)

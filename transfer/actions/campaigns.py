"""Starting a campaign, from the starter world or from a file, and deleting one."""

from django.db import transaction

from campaigns.live.hub import hub
from campaigns.log.action import EVERYONE, GM, Audience, acting
from campaigns.log.triggers import recording
from campaigns.models import Calendar, Campaign, HouseRules, Member, User
from characters.models import Party
from rulebook.errors import RuleError
from transfer import starter
from transfer.campaign_file import deleted, loading, reading, unlisted, writing
from transfer.campaign_file.reading import Archive
from transfer.campaign_file.world import world_of


@transaction.atomic
def create_campaign(user: User, name: str, key: str = "", is_demo: bool = False) -> Member:
    """Make a campaign with its own copy of the starter world, and return the GM's seat."""
    if first := _made_with(user, key):
        return first
    campaign = Campaign.objects.create(name=name, is_demo=is_demo, shows_guide=not is_demo)
    seat = campaign.members.create(user=user, name="GM")
    with recording(campaign.pk, None):
        for model in (HouseRules, Calendar, Party):
            model.objects.create(campaign=campaign)
        starter.copy_into(campaign)
    _announce(seat, key, f"{name} begins.", EVERYONE)
    return seat


def import_campaign(user: User, archive: Archive, key: str = "", name: str = "", world_only: bool = False) -> Member:
    """Make a campaign from a file, all or nothing. Other tables play on meanwhile."""
    if first := _made_with(user, key):
        return first
    with unlisted.new_campaign(user, archive.name) as seat:
        loading.load(world_of(archive.tables) if world_only else archive.tables, seat)
        with transaction.atomic():
            if first := _made_with(user, key):
                return first
            campaign = seat.campaign
            campaign.name = name or _free_name(user, archive.name)
            campaign.shows_guide = world_only
            unlisted.make_listed(seat)
            if world_only:
                _announce(seat, key, f"{campaign} begins, in the world of {archive.name}.", GM)
            else:
                _announce(seat, key, "Imported. Each player has a new link.", GM)
    return seat


@transaction.atomic
def _made_with(user: User, key: str) -> Member | None:
    """The seat that an earlier send of this key made. Two sends take turns here, so that it acts once."""
    User.objects.select_for_update().get(pk=user.pk)
    if not key:
        return None
    return Member.objects.filter(user=user, removed=False, campaign__events__key=key).first()


def _free_name(user: User, name: str) -> str:
    taken = {campaign.name.casefold() for campaign in Campaign.objects.run_by(user)}
    names = [name, *(f"{name[:70]} ({number})" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in names if candidate.casefold() not in taken)


def _announce(seat: Member, key: str, news: str, to: Audience) -> None:
    with acting(seat, key) as action:
        action.mark_not_undoable()
        action.tell("table", news, to)


def delete(campaign: Campaign, user: User) -> None:
    """No row goes before an export of everything in it is tried out and on the disk."""
    latest = Campaign.objects.filter(pk=campaign.pk).first()
    if not latest:
        return
    content = writing.export(latest)
    try:
        with unlisted.new_campaign(user, latest.name) as trial:
            loading.load(reading.read(content).tables, trial)
    except RuleError as refusal:
        if not Campaign.objects.filter(pk=campaign.pk).exists():  # Another send has deleted it meanwhile.
            return
        raise RuleError(f"Nothing was deleted, since its export could not be brought back. {refusal.message}") from None
    with transaction.atomic():
        if not campaign.lock():
            return
        if not Campaign.objects.filter(pk=campaign.pk, version=latest.version).exists():
            raise RuleError("Nothing was deleted, since someone played while it was being saved. Try again.")
        deleted.keep(latest, user, content)
        unlisted.make_unlisted(campaign)
        transaction.on_commit(hub.wake)
    unlisted.discard(campaign)

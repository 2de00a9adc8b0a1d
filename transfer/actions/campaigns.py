"""Starting a campaign, from the starter world or from a file, and deleting one."""

from django.db import transaction

from campaigns.actions.members import require_first_gm
from campaigns.live.hub import hub
from campaigns.log.action import EVERYONE, GM, Audience, acting
from campaigns.log.triggers import recording
from campaigns.models import Calendar, Campaign, HouseRules, Member, Picture, User
from campaigns.viewer import Viewer
from characters.models import Party
from rulebook.errors import RuleError
from transfer import starter
from transfer.campaign_file import deleted, loading, pictures, reading, unlisted, writing
from transfer.campaign_file.format import Tables
from transfer.campaign_file.reading import CampaignFile
from transfer.campaign_file.world import world_of


@transaction.atomic
def create_campaign(user: User, name: str, key: str = "", is_demo: bool = False) -> Member:
    """Make a campaign with its own copy of the starter world, and return the GM's seat."""
    if earlier := _seat_made_with_key(user, key):
        return earlier
    campaign = Campaign.objects.create(name=name, is_demo=is_demo, shows_guide=not is_demo)
    seat = campaign.members.create(user=user, name="GM")
    with recording(campaign.pk, None):
        for model in (HouseRules, Calendar, Party):
            model.objects.create(campaign=campaign)
        starter.copy_into(campaign)
    _announce(seat, key, f"{name} begins.", EVERYONE)
    return seat


def import_campaign(
    user: User, campaign_file: CampaignFile, key: str = "", name: str = "", world_only: bool = False
) -> Member:
    """Make a campaign from a file, all or nothing. Other tables play on meanwhile."""
    if earlier := _seat_made_with_key(user, key):
        return earlier
    files = campaign_file.picture_files
    tables = pictures.without_missing(_wanted_tables(campaign_file, world_only), files)
    tables[Picture] = pictures.stored(tables[Picture], files)
    note = note_on_missing_pictures(campaign_file, world_only)
    return _start(user, CampaignFile(campaign_file.name, tables), key, name, world_only, note)


def bring_back_campaign(user: User, export: deleted.DeletedCampaign, key: str) -> Member:
    """This site wrote the file, and still has the pictures that it names."""
    if earlier := _seat_made_with_key(user, key):
        return earlier
    return _start(user, reading.read(export.path.read_bytes()), key)


def note_on_missing_pictures(campaign_file: CampaignFile, world_only: bool) -> str:
    return pictures.note_on_missing(_wanted_tables(campaign_file, world_only), campaign_file.picture_files)


def _wanted_tables(campaign_file: CampaignFile, world_only: bool) -> Tables:
    if world_only:
        return pictures.without_unused(world_of(campaign_file.tables))
    return campaign_file.tables


def _start(
    user: User, campaign_file: CampaignFile, key: str, name: str = "", world_only: bool = False, note: str = ""
) -> Member:
    with unlisted.new_campaign(user, campaign_file.name) as seat:
        loading.load(campaign_file.tables, seat)
        with transaction.atomic():
            if earlier := _seat_made_with_key(user, key):
                return earlier
            campaign = seat.campaign
            campaign.name = name or _free_name(user, campaign_file.name)
            campaign.shows_guide = world_only
            unlisted.make_listed(seat)
            news = "Imported. Each player has a new link."
            if world_only:
                news = f"{campaign} begins, in the world of {campaign_file.name}."
            _announce(seat, key, f"{news} {note}".strip(), GM)
    return seat


@transaction.atomic
def _seat_made_with_key(user: User, key: str) -> Member | None:
    """The seat that an earlier send of this key made. Two sends take turns here, so that it acts once."""
    User.objects.select_for_update().get(pk=user.pk)
    if not key:
        return None
    return Member.objects.filter(user=user, removed=False, campaign__events__key=key).first()


def _free_name(user: User, name: str) -> str:
    """The name itself, or with a number after it if this GM has a campaign of that name."""
    taken = {campaign.name.casefold() for campaign in Campaign.objects.run_by(user)}
    candidate = name
    number = 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{name[:70]} ({number})"
    return candidate


def _announce(seat: Member, key: str, news: str, to: Audience) -> None:
    with acting(seat, key) as action:
        action.mark_not_undoable()
        action.tell("table", news, to)


def delete_campaign(viewer: Viewer, typed_name: str) -> None:
    """Only the first GM may, and only by typing the campaign's name."""
    require_first_gm(viewer)
    if typed_name.casefold().split() != viewer.campaign.name.casefold().split():
        raise RuleError("Type the campaign's name, to show that you mean this one.", "name")
    assert viewer.member.user
    _export_and_delete(viewer.campaign, viewer.member.user)


def _export_and_delete(campaign: Campaign, user: User) -> None:
    """No row is deleted until an export of them all has passed a trial import, and is on the disk."""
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

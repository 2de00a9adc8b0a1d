"""Hiring, releasing and arming NPCs, who may be somewhere in the world, and in the middle of a fight."""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from campaigns.log.action import Action
from characters.actions import arming, gear, recruiting, service, squads
from characters.actions.arming import Source
from characters.actions.recruiting import Recruits
from characters.models import Armour, Character, Item, Weapon
from characters.queries.names import roll_call
from characters.queries.service import Hiring
from characters.queries.squads import Muster
from cities.actions import places
from cities.models import Whereabouts
from cities.queries import whereabouts
from combat.actions import roster, sheets
from combat.models import Fight, Fighter
from combat.queries.fight_state import FightState
from rulebook.clash import Side
from rulebook.errors import RuleError


def side_of(fight: Fight, employer: Character | None) -> Side | None:
    """The side that an employer's retainers take, if that is clear."""
    if not employer:
        return None
    if fighter := fight.fighters.filter(character=employer).first():
        return Side(fighter.side)
    if employer.is_players:
        return Side.PARTY
    return None


def enter(action: Action, hiring: Hiring) -> None:
    """Newcomers are with their employer from now on, and on that side in any fight but an arena's."""
    service.enter(action, hiring)
    Whereabouts.objects.filter(character__in=hiring.newcomers).delete()
    _start_afresh(hiring.newcomers)
    for fight in Fight.objects.filter(pk__in=_in_open_fights(hiring.newcomers).values("fight"), bout=None):
        side = side_of(fight, hiring.employer)
        fight_state = FightState(action, fight)
        hired = [fighter for fighter in fight_state.fighters.values() if fighter.character in hiring.newcomers]
        turncoats = [fighter for fighter in hired if fighter.side != side and not _is_a_spy(fighter)]
        if side and turncoats:
            roster.change_sides(action, fight_state, turncoats, side)


def _is_a_spy(fighter: Fighter) -> bool:
    """Changing sides would tell the players whom they serve."""
    return fighter.side == Side.PARTY and fighter.keeps_alias


def leave(action: Action, employer: Character, leavers: Sequence[Character]) -> None:
    """They stay where they are, and on the side that they are on."""
    places_now = whereabouts.of_each(leavers)
    service.leave(action, employer, leavers)
    _start_afresh(leavers)
    for leaver in leavers:
        where = places_now[leaver.pk]
        if where and where.character_id != leaver.pk:
            places.put(action, leaver, where)


def _in_open_fights(characters: Sequence[Character]) -> QuerySet[Fighter]:
    return Fighter.objects.filter(character__in=characters, fight__over=False)


def _start_afresh(characters: Sequence[Character]) -> None:
    """Morale checks were for the former employer, and dice that wait were that player's."""
    for fighter in _in_open_fights(characters):
        fighter.shaken = fighter.check_called = fighter.held = False
        fighter.injuries_faced = fighter.character.injuries.count()
        fighter.rolled_ahead, fighter.faces_ahead, fighter.aimed_ahead = None, [], ""
        fighter.save()


def raise_squad(action: Action, fight: Fight, recruits: Recruits, side: Side, hidden: bool) -> None:
    """They join the fight on `side` only if their employer does not settle that."""
    side = side_of(fight, recruits.employer) or side
    roster.reinforce(
        action, fight, {side: recruiting.raise_squad(action, recruits)}, hidden, arrives=1, keeps_alias=False
    )


def arm(action: Action, muster: Muster, things: Sequence[Weapon | Armour], source: Source) -> None:
    """Those in a fight that is going on ready their gear by its rules, and there a player hands nothing round."""
    arrived = _in_open_fights(muster.members).filter(arrives__lte=F("fight__round"))
    fighting = set(arrived.values_list("character", flat=True))
    before = _kit_of(muster)
    for thing in things:
        if fighting and not action.is_gm:
            holders = [member for member in muster.in_play if gear.stack(action, member, thing).quantity]
        else:
            holders = arming.supply(action, muster, thing, source)
        if not holders:
            raise RuleError(
                f"There is no {thing} to spare for anyone in “{muster.squad}”.", thing._meta.model_name or ""
            )
        _tell_of_arming(action, muster, thing, holders)
        for member in holders:
            if thing in (member.weapon, member.armour):
                continue
            if member.pk in fighting:
                sheets.change_gear(action, member, gear.stack(action, member, thing), ready=True)
            else:
                gear.equip(action, member, thing)
    if _kit_of(muster) == before:
        raise RuleError("All who can have that are armed with it already.")


def _kit_of(muster: Muster) -> set[tuple[object, ...]]:
    """What the members hold, and what they have ready."""
    items = Item.objects.filter(owner__in=muster.members)
    return set(items.values_list("pk", "quantity", "owner__weapon", "owner__armour"))


def _tell_of_arming(action: Action, muster: Muster, thing: Weapon | Armour, holders: Sequence[Character]) -> None:
    text = f"“{muster.squad}” is armed with: {thing}."
    if without := [member for member in muster.in_play if member not in holders]:
        text += f" There is none for {roll_call(without)}."
    squads.tell(action, muster, text, kind="gear")

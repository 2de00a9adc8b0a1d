"""Uses of abilities that wait for the GM."""

from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character
from characters.queries.abilities import result_in_words
from combat.models import AbilityRequest
from combat.queries import abilities
from rulebook.errors import RuleError

READS = abilities.READS.for_anyone()


@dataclass(frozen=True)
class ShownRequest:
    """It holds names as the viewer knows them."""

    pk: int
    character_id: int
    crest: Crest
    user: str
    ability: str
    target: str
    result: str
    real_dice: int | None
    odds: Fraction | None = None
    both_roll: bool = False
    why_not: str = ""


def waiting(viewer: Viewer) -> list[ShownRequest]:
    """All of them for the GM, and for a player their own."""
    if _has_requests(viewer):
        return _shown(viewer)
    return []


def request(character: Character, pk: int) -> AbilityRequest:
    found = AbilityRequest.objects.filter(character=character, pk=pk).first()
    if not found:
        raise RuleError("That has already been answered or withdrawn.")
    return found


@cached(rows(AbilityRequest), shared=True)
def _has_requests(viewer: Viewer) -> bool:
    """Without this first look, every wound would have them loaded again."""
    return AbilityRequest.exists_in(viewer.campaign)


@cached(READS)
def _shown(viewer: Viewer) -> list[ShownRequest]:
    theirs = AbilityRequest.objects.filter(campaign=viewer.campaign, character__in=Character.objects.open_to(viewer))
    requests = list(theirs.select_related("character", "target", "ability__condition"))
    if not viewer.is_gm or not requests:
        return [_in_words(viewer, asked) for asked in requests]
    ids = {pk for asked in requests for pk in (asked.character_id, asked.target_id)}
    people = Character.objects.with_stats().in_bulk(ids)
    return [
        _for_the_gm(viewer, asked, people[asked.character_id], people[asked.target_id])
        for asked in requests
        if asked.character_id in people and asked.target_id in people
    ]


def _in_words(viewer: Viewer, asked: AbilityRequest) -> ShownRequest:
    return ShownRequest(
        pk=asked.pk,
        character_id=asked.character_id,
        crest=asked.character.crest,
        user=asked.character.name,
        ability=asked.ability.name,
        target=asked.target.name_for(viewer),
        result=result_in_words(viewer, asked.ability),
        real_dice=asked.real_dice,
    )


def _for_the_gm(viewer: Viewer, asked: AbilityRequest, user: Character, target: Character) -> ShownRequest:
    shown = _in_words(viewer, asked)
    try:
        offer = abilities.offer(viewer, user, asked.ability_id)
    except RuleError as refusal:
        return replace(shown, why_not=refusal.message)
    odds = offer.odds
    both_roll = False
    if opposed := abilities.opposition(viewer, user, offer.ability, target):
        odds = abilities.odds_against(viewer, user, offer.ability, target)
        both_roll = opposed.rule.both_roll
    return replace(shown, odds=odds, both_roll=both_roll, why_not=offer.why_not)

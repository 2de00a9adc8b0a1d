"""The one answer to "which abilities does this character have, and why can't they use this one now?"."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import F

from campaigns.live.caching import cached
from campaigns.live.tokens import own_rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Character, SpecialAbility
from characters.models.conditions import Lasts
from characters.queries import abilities, stats
from characters.queries.opposed import Contestant, Opposition
from combat.models import AbilityRequest, Fight, Fighter, SpentUses
from rulebook.errors import RuleError
from rulebook.opposed import TRIER
from rulebook.tasks import Task
from rulebook.working import Sum

READS = abilities.READS | stats.READS | own_rows(SpentUses, AbilityRequest, Fighter) | rows_but_for_damage(Fight)


@dataclass(frozen=True)
class Offer:
    """One of a character's abilities, as it stands now for one viewer."""

    ability: SpecialAbility
    result: str
    uses_left: int | None
    """None if there is no limit."""
    why_not: str
    """Empty if it can be used."""
    is_waiting: bool
    dv: Sum | None
    odds: Fraction | None
    """These two are of a plain test. An opposed one has odds only against someone."""

    @property
    def has_spent_uses(self) -> bool:
        return self.uses_left != self.ability.uses


def offers_of(viewer: Viewer, character_id: int, loaded_with: tuple[int, ...] = ()) -> list[Offer]:
    """For a page. `loaded_with` are the characters that it has loaded together, this one among them."""
    if not abilities.abilities_of(viewer, character_id):
        return []
    character = stats.characters_with_stats(viewer, loaded_with or (character_id,)).get(character_id)
    if not character:
        return []
    return offers(viewer, character)


def offers(viewer: Viewer, character: Character) -> list[Offer]:
    """Pass a character loaded with `with_stats()`."""
    theirs = abilities.abilities_of(viewer, character.pk)
    spent = {}
    if any(ability.uses for ability in theirs):
        spent = _spent_uses(viewer, character.pk)
    waiting = set()
    if any(ability.target for ability in theirs):
        waiting = _asked_for(viewer, character.pk)
    fight_id = None
    if any(ability.pk in spent and ability.per == SpecialAbility.Per.FIGHT for ability in theirs):
        fight_id = running_fight_id(viewer, character.pk)

    found = []
    for ability in theirs:
        uses_left = ability.uses
        if ability.uses and ability.pk in spent:
            count = spent[ability.pk].count_in(counted_in(ability, fight_id), viewer.today)
            uses_left = max(0, ability.uses - count)
        dv, odds = _plain_test(viewer, character, ability)
        result = abilities.result_in_words(viewer, ability)
        why_not = _why_not(viewer, character, ability, uses_left)
        found.append(Offer(ability, result, uses_left, why_not, ability.pk in waiting, dv, odds))
    return found


def offer(viewer: Viewer, character: Character, ability_id: int) -> Offer:
    for found in offers(viewer, character):
        if found.ability.pk == ability_id:
            return found
    raise RuleError(f"{character} no longer has that ability.")


def counted_in(ability: SpecialAbility, running_fight: int | None) -> int | None:
    """The fight in which its uses are counted. With None, they are counted by the day."""
    if ability.per == SpecialAbility.Per.FIGHT:
        return running_fight
    return None


def _why_not(viewer: Viewer, character: Character, ability: SpecialAbility, uses_left: int | None) -> str:
    if reason := character.why_cannot_act():
        return f"Not while {reason}"
    if ability.skill and ability.least_rank:
        needed = viewer.house.ladder[ability.least_rank]
        if character.track(ability.skill).notches < needed.notches:
            return f"Needs {needed.label} {ability.skill}"
    if ability.weapon_id not in (None, character.weapon_id):
        return "Needs its weapon ready"
    if ability.armour_id not in (None, character.armour_id):
        return "Needs its armour worn"
    if uses_left == 0 and ability.per == SpecialAbility.Per.DAY:
        return "No uses left today"
    if uses_left == 0:
        return "No uses left until the next fight"
    if _has_nothing_to_end(viewer, character, ability):
        return f"Not {ability.condition} now"
    if _has_nothing_to_add(character, ability):
        return f"Already {ability.condition}"
    return ""


def _has_nothing_to_add(character: Character, ability: SpecialAbility) -> bool:
    """Of a stance that its user openly holds. A condition that runs out is worth renewing."""
    condition = ability.condition
    if ability.target or ability.result != SpecialAbility.Result.APPLY or not condition or condition.secret:
        return False
    applied = character.applied(condition)
    return applied is not None and not applied.secret and applied.lasts == condition.lasts == Lasts.UNTIL_REMOVED


def _has_nothing_to_end(viewer: Viewer, character: Character, ability: SpecialAbility) -> bool:
    """Of one that only ends a condition on its user. It goes by what the viewer may know."""
    if ability.target or ability.result != SpecialAbility.Result.REMOVE or not ability.condition:
        return False
    applied = character.applied(ability.condition)
    if viewer.is_gm:
        return applied is None
    return not ability.condition.secret and (applied is None or applied.secret)


def _plain_test(viewer: Viewer, character: Character, ability: SpecialAbility) -> tuple[Sum | None, Fraction | None]:
    if ability.difficulty is None or not ability.skill:
        return None, None
    dv = Task(viewer.house.ladder[ability.difficulty]).dv(character.bearer(ability.skill)).shown(viewer.is_gm)
    return dv, character.ability(ability.skill, viewer.house).odds(dv.value)


def opposition(viewer: Viewer, user: Character, ability: SpecialAbility, target: Character) -> Opposition | None:
    if not (ability.skill and ability.opposing_skill):
        return None
    trier = Contestant(user, ability.skill, viewer.house)
    return Opposition.between(trier, Contestant(target, ability.opposing_skill, viewer.house))


def odds_against(viewer: Viewer, user: Character, ability: SpecialAbility, target: Character) -> Fraction | None:
    """Of an opposed test, for the GM. A player could read everyone's ranks and secret conditions from them."""
    if viewer.is_gm and (opposed := opposition(viewer, user, ability, target)):
        return opposed.rule.odds(TRIER)
    return None


@cached(own_rows(SpentUses))
def _spent_uses(viewer: Viewer, character_id: int) -> dict[int, SpentUses]:
    return {spent.ability_id: spent for spent in SpentUses.objects.filter(character=character_id)}


@cached(own_rows(AbilityRequest))
def _asked_for(viewer: Viewer, character_id: int) -> set[int]:
    return set(AbilityRequest.objects.filter(character=character_id).values_list("ability", flat=True))


@cached(own_rows(Fighter) | rows_but_for_damage(Fight))
def running_fight_id(viewer: Viewer, character_id: int) -> int | None:
    """Of the latest one that is going on, and that they have arrived in."""
    arrived = Fighter.objects.filter(character=character_id, fight__over=False, arrives__lte=F("fight__round"))
    return arrived.filter(fight__round__gt=0).order_by("fight_id").values_list("fight", flat=True).last()

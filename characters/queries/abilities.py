"""Which abilities someone has, and what each one does, in words. `combat.queries.abilities` says which they can use."""

from campaigns.live.caching import cached
from campaigns.live.tokens import own_rows, own_rows_but_for_damage, rows
from campaigns.viewer import Viewer
from characters.models import Career, Character, Condition, Faction, Item, Skill, SpecialAbility, Track

Result = SpecialAbility.Result

LINKS = (Character.memberships.through, Character.public_memberships.through, Character.styles.through)
READS = (
    own_rows_but_for_damage(Character)
    | own_rows(Track, Career, Item, *LINKS)
    | rows(SpecialAbility, Skill, Condition, Faction)
)


@cached(READS)
def abilities_of(viewer: Viewer, character_id: int) -> list[SpecialAbility]:
    """Pass only someone whose sheet the viewer may read. A retainer's miracles would give away a secret faith."""
    abilities = SpecialAbility.objects.filter(campaign=viewer.campaign).of(character_id)
    if not viewer.is_gm:
        faiths = Faction.objects.filter(members__pk=character_id, members__is_npc=True)
        avowed = Faction.objects.filter(public_members=character_id, secret=False)
        abilities = abilities.exclude(faith__in=faiths.exclude(pk__in=avowed))
    return list(abilities.with_rules())


def result_in_words(viewer: Viewer, ability: SpecialAbility) -> str:
    """Empty if it is just told. To a player, so is one whose condition is secret."""
    if ability.condition and ability.condition.secret and not viewer.is_gm:
        return ""
    words = {
        Result.TOLD: "",
        Result.APPLY: f"Makes {ability.condition}",
        Result.REMOVE: f"Ends {ability.condition}",
        Result.DAMAGE: f"Deals {ability.amount} damage",
        Result.RESTORE: f"Restores {ability.amount} health",
    }
    return words[Result(ability.result)]


def rules_in_words(viewer: Viewer, ability: SpecialAbility) -> list[str]:
    """Short phrases, of which plain text has none."""
    ladder = viewer.house.ladder
    phrases = [result_in_words(viewer, ability)]
    if ability.target:
        phrases.append(f"On {ability.get_target_display().lower()}")
    if ability.difficulty is not None:
        phrases.append(f"{ladder[ability.difficulty].label} test of {ability.skill}")
    if ability.opposing_skill:
        phrases.append(f"{ability.skill} against {ability.opposing_skill}")
    if ability.uses:
        phrases.append(f"{ability.uses} each {ability.per}")
    if ability.least_rank:
        phrases.append(f"Needs {ladder[ability.least_rank].label} {ability.skill}")
    return [phrase for phrase in phrases if phrase]


def described(viewer: Viewer, abilities: list[SpecialAbility]) -> dict[SpecialAbility, list[str]]:
    """For a page that lists them."""
    return {ability: rules_in_words(viewer, ability) for ability in abilities}

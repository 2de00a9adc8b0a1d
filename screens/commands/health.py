"""Commands that hurt and heal."""

from dataclasses import replace

from campaigns.viewer import Viewer
from characters.models import Character
from characters.models.world import MOST_HEALTH
from characters.queries import lookups
from characters.wording import counted
from rulebook.health import Body, State
from rulebook.house import House
from screens.commands import vocabulary
from screens.commands.command import Command, Preview, Step
from screens.commands.grammar import FILLERS, Slot, Values
from screens.commands.vocabulary import Vocabulary, keyword

MOST_DAMAGE = 999
DAMAGE_OFFERED = range(1, 7)


def _hurt_slots(known: Vocabulary) -> list[Slot]:
    return [
        Slot("verb", keyword("hurt", "hit", "damage", "wound", "harm", "takes")),
        Slot("who", known.person),
        Slot("damage", vocabulary.number, is_required=False),
    ]


def _preview_hurt(viewer: Viewer, values: Values) -> Preview:
    character = lookups.character(viewer, values["who"])
    before = character.body(viewer.house)
    preview = Preview(f"Hurt {character}", "droplet", character)
    if before.state is State.DEAD:
        return preview.refused(f"{character} is already dead.")
    if "damage" not in values:
        preview.details.append(f"Health {before.health} of {before.full_health}")
        preview.question = "How much damage, after armour?"
        for damage in DAMAGE_OFFERED:
            note = _in_a_word(before, _after_a_blow(character, damage, viewer.house))
            preview.choices.append(Step(f"{damage} damage", "hurt", (character.pk,), [("damage", damage)], note=note))
        return preview
    damage = values["damage"]
    if not 1 <= damage <= MOST_DAMAGE:
        return preview.refused(f"Damage is a whole number from 1 to {MOST_DAMAGE}.")
    after = _after_a_blow(character, damage, viewer.house)
    preview.title = f"{character} takes {damage} damage"
    preview.bodies = before, after
    if after.state is State.DEAD:
        preview.warnings.append(f"This kills {character}.")
    else:
        preview.details.append(_change_in_words(before, after))
        if after.state is not before.state:
            preview.warnings.append(f"{character} falls unconscious.")
    preview.step = Step("Hurt", "hurt", (character.pk,), [("damage", damage)])
    return preview


def _after_a_blow(character: Character, damage: int, house: House) -> Body:
    before = character.body(house)
    pyramid = character.pyramid(house)
    if not pyramid or not pyramid.standing:
        return before.struck(damage, house, is_player_character=not character.is_npc)
    hit = pyramid.hit(None, damage)
    gained = len(pyramid.standing) - len(hit.standing)
    after = replace(before, health=before.full_health, injuries=before.injuries + gained)
    if hit.bottom:
        row, place = hit.bottom
        after = replace(after, health=hit.left[row][place])
    if hit.unconscious and not pyramid.unconscious:
        after = replace(after, max_injuries=after.injuries)
    return after


def _change_in_words(before: Body, after: Body) -> str:
    if gained := after.injuries - before.injuries:
        return f"{counted(gained, 'new injury', 'new injuries')}, after which health is {after.health}"
    return f"Health {before.health} → {after.health}"


def _in_a_word(before: Body, after: Body) -> str:
    if after.state is State.DEAD:
        return "dies"
    if after.state is not before.state:
        return "falls"
    if after.injuries > before.injuries:
        return "injured"
    return f"{after.health} left"


def _heal_slots(known: Vocabulary) -> list[Slot]:
    return [
        Slot("verb", keyword("heal", "heals", "restore")),
        Slot("who", known.person),
        Slot("amount", vocabulary.number, is_required=False),
        Slot("injury", keyword("injury"), is_required=False, not_with="amount"),
    ]


def _preview_heal(viewer: Viewer, values: Values) -> Preview:
    character = lookups.character(viewer, values["who"])
    if "injury" in values:
        return _preview_healing_an_injury(character)
    before = character.body(viewer.house)
    preview = Preview(f"Heal {character}", "heart", character)
    lost = sum(damage for *_, damage in character.dents) or before.full_health - before.health
    if character.injury_list:
        preview.choices.append(_healing_an_injury(character, "Heal an injury instead"))
    if before.state is State.DEAD:
        return preview.refused(f"{character} is dead. Heal an injury to bring them back.")
    if not 1 <= values.get("amount", 1) <= MOST_HEALTH:
        return preview.refused(f"Health is a whole number from 1 to {MOST_HEALTH}. Leave it out to refill it.")
    if not lost:
        return preview.refused(f"{character} is already at full health.")
    regained = min(values.get("amount", lost), lost)
    preview.title = f"{character} regains {regained} health"
    if character.dents:  # A pyramid's damage lies on several injuries, so it has no one figure for health.
        preview.details.append(f"Damage {lost} → {lost - regained}")
    else:
        after = replace(before, health=before.health + regained)
        preview.bodies = before, after
        preview.details.append(_change_in_words(before, after))
    preview.step = Step("Heal", "restore_health", (character.pk,), [("amount", values.get("amount", ""))])
    return preview


def _preview_healing_an_injury(character: Character) -> Preview:
    preview = Preview(f"One of {character}'s injuries heals", "heart", character)
    injuries = len(character.injury_list)
    if not injuries:
        return preview.refused(f"{character} has no injury.")
    preview.details.append(f"Injuries {injuries} → {injuries - 1}")
    preview.step = _healing_an_injury(character, "Heal")
    return preview


def _healing_an_injury(character: Character, label: str) -> Step:
    """The one that would heal first."""
    injury = min(character.injury_list, key=lambda injury: injury.heals_on)
    return Step(label, "heal", (character.pk, injury.pk))


HURT = Command(
    "hurt",
    _hurt_slots,
    _preview_hurt,
    usage="Type “hurt”, one name, and the damage as a whole number.",
    expects="anyone's name",
    fillers=(*FILLERS, "damage", "health"),
)
HEAL = Command(
    "heal",
    _heal_slots,
    _preview_heal,
    usage="Type “heal” and one name. Add a number for only some health, or “injury” to heal one.",
    expects="anyone's name",
    fillers=(*FILLERS, "damage", "health"),
)

"""Hurting and healing. `hurt` is the one way to hurt anyone."""

from dataclasses import dataclass

from campaigns.log.action import Action, Audience
from campaigns.log.facts import Fact, Happened, Named
from characters.actions import injury_naming
from characters.models import Call, Character, Injury
from characters.models.world import MOST_INJURIES
from characters.queries.audiences import privately
from characters.queries.names import listed
from characters.wording import counted
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.house import House
from rulebook.injury_names import in_a_sentence
from rulebook.pyramid import Pyramid, Spot, parse_shape


@dataclass(frozen=True)
class Consequence:
    words: str
    """That anyone may hear, to follow "takes 3 damage"."""
    facts: list[Fact]
    """For the line that tells of it."""


def hurt(action: Action, character: Character, damage: int, aim: Spot | None = None) -> Consequence:
    before = character.body(action.house)
    stack = character.pyramid(action.house)
    if before.state is State.DEAD:
        raise RuleError(f"{character.name_for(action)} is already dead.")
    is_spared = False
    where = ""
    if stack and stack.standing:
        where = _where_it_lands(character, stack, aim)
        injuries = _hit_pyramid(character, stack, damage, aim)
    else:
        after = before.struck(damage, action.house, is_player_character=not character.is_npc)
        is_spared = after.state is not before.hurt(damage).state
        character.damage = after.full_health - after.health
        injuries = [Injury() for _ in range(after.injuries - before.injuries)]
    character.save(update_fields=["damage", "dents"])
    for injury in injuries:
        injury.campaign = action.campaign
        injury.character = character
        injury.taken_on = action.today
        injury.heals_on = action.today + action.house.days_to_heal
        injury.save()
    character.injury_list += injuries
    if character.state is State.DEAD:
        Call.drop_those_of(character)
    words = where + _in_words(character, injuries, before.state)
    if is_spared:
        words += " (⚖ the felling blow stops there)"
    return Consequence(words, _facts(character, len(injuries), before.state))


def _where_it_lands(character: Character, stack: Pyramid, aim: Spot | None) -> str:
    """Like " to the wing", if that injury has a name."""
    spot = stack.target_of(aim)
    names = character.publicly_named_injuries
    if spot in names:
        return f" to {in_a_sentence(names[spot])}"
    return ""


def _hit_pyramid(character: Character, stack: Pyramid, damage: int, aim: Spot | None) -> list[Injury]:
    """Set the character's dents, and return the injuries that the blow completes. Nothing is saved."""
    after = stack.hit(aim, damage)
    character.dents = []
    for row, place in after.standing:
        if dent := after.health - after.left[row][place]:
            character.dents.append((row, place, dent))
    gone = sorted(set(stack.standing) - set(after.standing), reverse=True)
    return [Injury(row=row, place=place, fatal=stack.unconscious) for row, place in gone]


def injure(action: Action, character: Character, count: int) -> Consequence:
    """Whole injuries, as from poison. In a pyramid they come off the bottom."""
    before = character.state
    had = len(character.injury_list)
    for _ in range(count):
        if character.state is State.DEAD:
            break
        body = character.body(action.house)
        stack = character.pyramid(action.house)
        if stack and stack.standing:
            hurt(action, character, body.health)
        else:
            hurt(action, character, body.full_health)
    gained = character.injury_list[had:]
    return Consequence(_in_words(character, gained, before), _facts(character, len(gained), before))


def injuries_short_of_death(action: Action, character: Character) -> int:
    body = character.body(action.house)
    return body.max_injuries - body.injuries


def _facts(character: Character, gained: int, before: State) -> list[Fact]:
    """Damage that is short of an injury is not worth retelling."""
    if not gained and character.state is before:
        return []
    return [Fact(Happened.HURT, who=[Named.of(character)], amount=gained, words=character.state)]


def _in_words(character: Character, gained: list[Injury], before: State) -> str:
    after = character.state
    if after is State.DEAD:
        return " and dies"
    injuries = "an injury" if len(gained) == 1 else f"{len(gained)} injuries"
    names = character.publicly_named_injuries
    if taken := [names[injury.spot] for injury in gained if injury.spot in names]:
        injuries += f" ({listed(taken)})"
    if after is not before:
        return f" and {injuries}, and falls unconscious"
    if gained:
        return f" and {injuries}"
    return ""


def hurt_by_hand(action: Action, character: Character, damage: int, to: Audience) -> None:
    consequence = hurt(action, character, damage)
    text = f"{character} takes {damage} damage{consequence.words}."
    action.tell("health", text, to, about=[character], facts=consequence.facts)


def restore_health(action: Action, character: Character, amount: int | None) -> None:
    """The GM gives back that much health, or all of it."""
    if character.state is State.DEAD:
        raise RuleError(f"{character} is dead. Heal an injury to bring them back.")
    regained = regain(action, character, amount)
    if not regained:
        raise RuleError(f"{character} is already at full health.")
    action.tell("health", f"The GM gives {character} back {regained} health.", privately(character), about=[character])


def health_lost(character: Character, house: House) -> int:
    body = character.body(house)
    return sum(damage for *_, damage in character.dents) or body.full_health - body.health


def regain(action: Action, character: Character, amount: int | None) -> int:
    """Restore up to that much health, or all of it, without a word in the log. Returns how much it was."""
    lost = health_lost(character, action.house)
    regained = min(amount or lost, lost)
    if character.dents:
        character.damage = 0
        character.dents = _dents_after_regaining(character.dents, regained)
    else:
        character.damage = lost - regained
    character.save(update_fields=["damage", "dents"])
    return regained


def _dents_after_regaining(dents: list[list[int]], health: int) -> list[list[int]]:
    """A pyramid mends from the top."""
    remaining = []
    for row, place, damage in dents:
        mended = min(damage, health)
        health -= mended
        if mended < damage:
            remaining.append([row, place, damage - mended])
    return remaining


def mend(character: Character, injury: Injury) -> None:
    """Heal an injury, without a word in the log."""
    # Whichever the GM picked, healing the dead takes back the injury that killed.
    if fatal := [other for other in character.injury_list if other.fatal]:
        injury = fatal[0]
    character.injury_list.remove(injury)
    injury.delete()
    # The unconscious wake when an injury heals, and whoever was roused no longer needs to be.
    character.roused = False
    character.save(update_fields=["roused"])


def heal(action: Action, character: Character, injury: Injury, by_hand: bool) -> None:
    before = character.state
    mend(character, injury)
    after = character.state
    text = f"One of {character}'s injuries heals."
    if by_hand:
        text = f"The GM heals one of {character}'s injuries."
    facts = []
    if before is State.DEAD and after is not State.DEAD:
        text += f" {character} lives."
        facts = _facts(character, 0, before)
    elif before is not after:
        text += f" {character} wakes."
    action.tell("health", text, privately(character), about=[character], facts=facts)


def set_healing_day(action: Action, character: Character, injury: Injury, days: int) -> None:
    injury.heals_on = action.today + days
    injury.overdue = 0
    injury.set_by_gm = True
    injury.save(update_fields=["heals_on", "overdue", "set_by_gm"])
    text = f"The GM sets one of {character}'s injuries to heal on {action.date(injury.heals_on)}."
    action.tell("health", text, privately(character), about=[character])


def rouse(action: Action, character: Character, to: Audience) -> None:
    if character.state is State.DEAD:
        raise RuleError(f"{character} is dead.")
    if character.state is not State.UNCONSCIOUS:
        raise RuleError(f"{character} is not unconscious.")
    character.roused = True
    character.save(update_fields=["roused"])
    action.tell("health", f"{character} is roused. The next injury kills.", to, about=[character])


def move_healing_days(action: Action, days: int) -> None:
    """After a change of house rules. No injury heals by that alone: tomorrow is the soonest.

    The days that it is held back are kept, so that putting the rule back puts the day back.
    """
    injuries = list(Injury.objects.filter(campaign=action.campaign, set_by_gm=False))
    for injury in injuries:
        by_the_rule = injury.heals_on - injury.overdue + days
        injury.heals_on = max(by_the_rule, action.today + 1)
        injury.overdue = injury.heals_on - by_the_rule
    Injury.objects.bulk_update(injuries, ["heals_on", "overdue"])


def reshape(action: Action, character: Character, text: str) -> None:
    """Rearrange a creature's pyramid, such as with one top injury for each head."""
    rows = parse_shape(text)
    if not character.is_npc or not len(character.injury_list) <= sum(rows) <= MOST_INJURIES:
        raise RuleError(f"A pyramid is for an NPC, and holds its injuries so far and at most {MOST_INJURIES}.", "shape")
    was = character.state
    character.shape = ", ".join(map(str, rows))
    character.max_injuries = sum(rows)
    character.save(update_fields=["shape", "max_injuries"])
    action.tell("health", f"The GM rearranges {character}'s pyramid into rows of {character.shape}.", about=[character])
    fit_to_new_body(action, character, was)


def fit_to_new_body(action: Action, character: Character, was: State) -> None:
    """After the GM changes the injuries that someone can bear: drop what cannot stay, and warn of what follows."""
    body = character.body(action.house)
    if body.injuries < body.max_injuries:
        character.roused = False
    if not character.pyramid(action.house):
        character.dents = []
    character.save(update_fields=["roused", "dents"])
    injury_naming.fit_names(action, character)
    if body.state is State.DEAD:
        Call.drop_those_of(character)
    else:
        character.injuries.filter(fatal=True).update(fatal=False)
    if body.state is not was:
        has = counted(body.injuries, "injury", "injuries")
        now = "on their feet" if body.state is State.UP else body.state
        text = f"Warning: {character} has {has}, so this change leaves them {now}."
        action.tell("health", text, privately(character), about=[character])

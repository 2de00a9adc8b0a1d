"""Who is in a fight, and the GM's rulings on each."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from campaigns.log.action import Action
from characters.models import Character
from characters.queries import names
from combat.actions import allies, running_out
from combat.actions.floor import Floor
from combat.actions.telling import fought, say, tell_the_gm
from combat.models import Blow, Engagement, Fight, Fighter
from combat.queries import lining_up
from combat.queries.fight_state import FightState
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.hexes import Hex


def come_into_sight(action: Action, fight_state: FightState, newcomers: Sequence[Fighter]) -> None:
    """Aliases are told apart only now, and only from those in sight, so that a letter never hints at anyone unseen."""
    allies.introduce(action, newcomers)
    _tell_apart_from_the_seen(action, fight_state, newcomers)


def _tell_apart_from_the_seen(action: Action, fight_state: FightState, newcomers: Sequence[Fighter]) -> None:
    seen = [
        fighter for fighter in fight_state.fighters.values() if fight_state.shown(fighter) and fighter not in newcomers
    ]
    tell_apart(action, [fighter.character for fighter in newcomers], [fighter.character for fighter in seen])
    for fighter in newcomers:
        fight_state.take_account_of(fighter)


def tell_apart(action: Action, characters: Sequence[Character], present: Sequence[Character]) -> None:
    """Give hidden newcomers aliases that differ from everyone else's, since two strangers must be told apart too."""
    named_openly = [character for character in characters if not character.hidden]
    known = {character.public_name.casefold() for character in (*present, *named_openly)}
    public_names = [character.public_name for character in characters]
    for character in characters:
        if character.hidden:
            alias = character.public_name
            is_shared = public_names.count(alias) > 1
            if character.letter and (is_shared or alias.casefold() in known):
                alias = f"{alias[:66]} {character.letter}"  # So the GM and the players say the same letter.
                is_shared = False
            character.alias = names.distinct(alias[:66], known, action.die, marked=is_shared)
            character.save(update_fields=["alias"])


def _hexes_of_squad(character: Character, fighters: Sequence[Fighter]) -> list[Hex]:
    if not character.squad_id:
        return []
    return [fighter.hex for fighter in fighters if fighter.character.squad_id == character.squad_id]


def add(
    action: Action, fight: Fight, characters: Sequence[Character], side: Side, hidden: bool = False, arrives: int = 1
) -> list[Fighter]:
    present = [fighter.character for fighter in fight.fighters.select_related("character")]
    characters = [character for character in characters if character not in present]
    if len(present) + len(characters) > lining_up.MOST_FIGHTERS:
        raise RuleError(f"A fight holds at most {lining_up.MOST_FIGHTERS} fighters. Start a second one.", "count")
    floor = Floor(fight)
    added: list[Fighter] = []
    for character in characters:
        fighter = Fighter(
            campaign=action.campaign,
            fight=fight,
            character=character,
            side=side,
            hidden=hidden,
            arrives=arrives,
            injuries_faced=character.injuries.count(),
        )
        places = floor.places_for_newcomer(side, character.size, beside=_hexes_of_squad(character, added))
        fighter.hex = floor.find_room(fighter, places)
        fighter.save()
        floor.note(fighter)
        added.append(fighter)
    return added


def reinforce(
    action: Action,
    fight: Fight,
    sides: dict[Side, list[Character]],
    hidden: bool,
    arrives: int,
    keeps_alias: bool = False,
) -> None:
    added = []
    for side, characters in sides.items():
        added += add(action, fight, characters, side, hidden, arrives)
    if not added:
        raise RuleError("Pick someone who is not in the fight yet, or name some new foes.")
    if keeps_alias:
        fight.fighters.filter(pk__in=[fighter.pk for fighter in added]).update(keeps_alias=True)
    fight_state = FightState(action, fight)
    added = [fight_state.fighters[fighter.pk] for fighter in added]
    come_into_sight(action, fight_state, [fighter for fighter in added if fight_state.shown(fighter)])
    say(action, fight_state, "Joining the fight: {}.", added)


def remove(action: Action, fight_state: FightState, fighters: Sequence[Fighter]) -> None:
    if not fighters:
        raise RuleError("Nobody is on that side.")
    for fighter in fighters:
        say(action, fight_state, "{} leaves the fight.", fighter, facts=[fought(fight_state)])
    running_out.on_leaving(action, fight_state, fighters)
    for fighter in fighters:
        fighter.delete()


def release(fight_state: FightState, fighter: Fighter) -> None:
    """End all of a fighter's engagements."""
    fight_state.fight.engagements.filter(Q(attacker=fighter) | Q(defender=fighter)).delete()
    fight_state.engagements = [
        link for link in fight_state.engagements if fighter.pk not in (link.attacker_id, link.defender_id)
    ]


def drop_out(character: Character) -> None:
    """End the engagements of someone who has fallen, in every fight."""
    Engagement.objects.filter(Q(attacker__character=character) | Q(defender__character=character)).delete()


def reveal(action: Action, fight_state: FightState, fighter: Fighter) -> None:
    """To engage or shoot is to be seen."""
    if not fight_state.shown(fighter):
        reveal_all(action, fight_state, [fighter])
        say(action, fight_state, "{} appears.", fighter)


def reveal_all(action: Action, fight_state: FightState, unseen: Sequence[Fighter]) -> None:
    """The caller tells of it."""
    for fighter in unseen:
        fighter.hidden = False
        fighter.arrives = min(fighter.arrives, fight_state.fight.round)
        fighter.save(update_fields=["hidden", "arrives"])
    come_into_sight(action, fight_state, unseen)


def _in_words(value: object) -> str:
    if value is True:
        return "yes"
    if value is False:
        return "no"
    return str(value)


def _name_if_an_ally(action: Action, fight_state: FightState, fighter: Fighter) -> None:
    """For someone whom the players have been watching under an alias."""
    alias = fighter.character.public_name
    if allies.introduce(action, [fighter]):
        _tell_apart_from_the_seen(action, fight_state, [fighter])
        say(action, fight_state, "{} is now known as {}.", alias, fighter)


def rule(action: Action, fight_state: FightState, fighter: Fighter, **values: Any) -> None:
    """Set a fighter's side, hiding, alias, arrival, flanking or maneuvers."""
    values = {name: value for name, value in values.items() if getattr(fighter, name) != value}
    if not values:
        raise RuleError("Nothing was changed.")
    was_shown = fight_state.shown(fighter)
    for name, value in values.items():
        setattr(fighter, name, value)
    fighter.save(update_fields=values)
    fight_state.take_account_of(fighter)
    changes = ", ".join(f"{name}: {_in_words(value)}" for name, value in values.items() if name != "keeps_alias")
    if "keeps_alias" in values:  # Players must not hear that a name is being kept from them.
        text = f"The GM rules on {fighter}. Keeps their alias as an ally: {_in_words(fighter.keeps_alias)}."
        tell_the_gm(action, fight_state.fight, text)
    if was_shown and fight_state.shown(fighter):
        if changes:
            say(action, fight_state, "The GM rules on {}. {}.", fighter, changes.capitalize())
        if "side" in values or "keeps_alias" in values:
            _name_if_an_ally(action, fight_state, fighter)
    elif fight_state.shown(fighter):
        action.mark_as_reveal()
        come_into_sight(action, fight_state, [fighter])
        say(action, fight_state, "{} appears.", fighter)
    elif changes:
        tell_the_gm(action, fight_state.fight, f"The GM rules on {fighter}. {changes.capitalize()}.")
    if "side" in values or not fight_state.shown(fighter):
        _break_off(fight_state, fighter)


def change_sides(action: Action, fight_state: FightState, fighters: Sequence[Fighter], side: Side) -> None:
    """One line tells of those in sight, and another tells the GM of the rest."""
    for fighter in fighters:
        fighter.side = side.value
        fighter.save(update_fields=["side"])
        fight_state.take_account_of(fighter)
        _break_off(fight_state, fighter)
    in_sight = [fighter for fighter in fighters if fight_state.shown(fighter)]
    out_of_sight = [fighter for fighter in fighters if fighter not in in_sight]
    if in_sight:
        say(action, fight_state, "{} {} over to the {}.", in_sight, _go(in_sight), side.value)
    if out_of_sight:
        text = f"Out of sight, {names.roll_call(out_of_sight)} {_go(out_of_sight)} over to the {side.value}."
        tell_the_gm(action, fight_state.fight, text)
    for fighter in in_sight:
        _name_if_an_ally(action, fight_state, fighter)


def _go(fighters: Sequence[Fighter]) -> str:
    return "goes" if len(fighters) == 1 else "go"


def _break_off(fight_state: FightState, fighter: Fighter) -> None:
    """End their engagements, and drop the blows and shots that wait to land, by them or on them."""
    release(fight_state, fighter)
    Blow.objects.filter(Q(striker=fighter) | Q(victim=fighter)).delete()
    fight_state.fight.shots.filter(Q(shooter=fighter) | Q(target=fighter)).delete()

"""What is done from a character's sheet, and must heed a fight that they are in."""

from django.db.models import F

from campaigns.log.action import Action
from characters.actions import gear, health
from characters.models import Character, Item
from characters.queries.audiences import openly
from combat.actions import moves, roster
from combat.models import Fight, Fighter
from combat.queries.fight_state import FightState
from rulebook.health import State


def hurt(action: Action, character: Character, damage: int) -> None:
    health.hurt_by_hand(action, character, damage, openly(character))
    if character.state is not State.UP:
        roster.drop_out(character)


def rouse(action: Action, character: Character) -> None:
    health.rouse(action, character, openly(character))
    roster.drop_out(character)  # However they fell, they wake free.


def change_gear(action: Action, character: Character, item: Item, ready: bool) -> None:
    """By the fight's rules, if the character has arrived in one that is going on."""
    running = Fight.objects.seen_by(action).running()
    fighter = Fighter.objects.filter(character=character, fight__in=running, arrives__lte=F("fight__round")).last()
    if not fighter:
        gear.change(action, character, item, ready)
        return
    fight_state = FightState(action, fighter.fight)
    moves.change_gear(action, fight_state, fight_state.fighter(fighter.pk), item, ready)

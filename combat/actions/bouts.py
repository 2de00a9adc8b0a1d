"""Making a card, and running it."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.log.action import GM, Action
from characters.actions import gear, npcs
from characters.models import Armour, Character, Skill, Weapon
from combat.actions import bets, exchanges, roster, rounds
from combat.actions.blows import NO_DICE, Typed
from combat.models import Bout
from combat.queries import lining_up
from combat.queries.bout_state import BoutState
from combat.queries.fight_state import FightState
from rulebook.clash import Side
from rulebook.dice import pick
from rulebook.errors import RuleError
from rulebook.money import worth
from rulebook.npcs import RankRoll

MOST_BLOWS_AT_ONCE = 250
"""They are fought with the campaign locked."""


def _a_new_fighter(action: Action, kind: str) -> Character:
    """A hidden, powerful NPC, with one roll for Combatant and one for Athlete."""
    rolls = {role: RankRoll.throw(action.die, powerful=True) for role in (Skill.Role.COMBATANT, Skill.Role.ATHLETE)}
    skills = Skill.objects.filter(campaign=action.campaign, role__in=rolls)
    origin = "\n".join(f"{role.title()}: {roll}" for role, roll in rolls.items())
    notches = {skill: rolls[Skill.Role(skill.role)].rank.notches for skill in skills}
    fighter = npcs.person(action, notches, origin=origin)
    if kind != Bout.Kind.SKIN:
        for rows in (Weapon.objects.filter(range=0), Armour.objects.filter(dr__lte=2)):
            options: list[Any] = list(rows.filter(campaign=action.campaign))
            if options:
                gear.outfit(action, fighter, options[pick(action.die, len(options))])
    return fighter


def _require_fit(bout_state: BoutState) -> None:
    if not bout_state.has_both_corners:
        raise RuleError("A corner is empty. Cancel the bout.")
    needed = bout_state.bout.wagered
    if bout_state.bout.kind == Bout.Kind.DEATH:
        needed = 1
    for corner in bout_state.corners.values():
        character = corner.character
        body = character.body(bout_state.house)
        spare = max(0, body.max_injuries - body.injuries)
        if character.status != Character.Status.ACTIVE:
            raise RuleError(f"{character} is not in play. Pick another fighter.")
        if spare < needed:
            advice = "Pick another fighter."
            if spare:
                advice = "Wager fewer, or pick another fighter."
            raise RuleError(f"{character} can bear only {spare} more injuries. {advice}")


def _require_room(picked: Mapping[Side, Sequence[Character]], size: int) -> None:
    count = sum(max(size, len(characters)) for characters in picked.values())
    has_players = any(character.is_players for characters in picked.values() for character in characters)
    if has_players and count > lining_up.MOST_FIGHTERS:
        raise RuleError(
            f"With a player's fighter in it a bout is a fight, which holds at most {lining_up.MOST_FIGHTERS} fighters. "
            f"This one has {count}.",
            "first",
        )


def make_card(
    action: Action,
    picked: Mapping[Side, Sequence[Character]],
    kind: str,
    size: int,
    wagered: int,
    venue: str,
    in_secret: bool = False,
) -> Bout:
    """Each corner is filled up to `size` with new fighters. A card with a hidden NPC on it is always made in secret."""
    if set(picked[Side.PARTY]) & set(picked[Side.FOES]):
        raise RuleError("Nobody can be in both corners.")
    _require_room(picked, size)
    name = Bout.Kind(kind).label
    if venue:
        name += f" at {venue}"
    if kind != Bout.Kind.ARMED:
        wagered = 1
    bout = Bout.objects.create(
        campaign=action.campaign,
        name=name,
        kind=kind,
        wagered=wagered,
        highest_stake=worth(action.house)["g"],
        stage=Bout.Stage.PREPARED,
    )
    for side, characters in picked.items():
        generated = [_a_new_fighter(action, kind) for _ in range(size - len(characters))]
        for character in [*characters, *generated]:
            bout.corners.create(
                campaign=action.campaign, character=character, side=side, is_generated=character in generated
            )
    bout_state = BoutState(action, bout)
    if in_secret or any(character.hidden for characters in picked.values() for character in characters):
        _require_fit(bout_state)
        text = f"“{bout}” is prepared in secret. Players learn of it when you open the bets."
        action.tell("arena", text, GM, about=[bout])
    else:
        open_bets(action, bout_state)
    return bout


def open_bets(action: Action, bout_state: BoutState) -> None:
    """Make a prepared bout public. Hidden NPCs are billed under their aliases."""
    bout = bout_state.bout
    if not bout.is_secret:
        raise RuleError("The bets on this bout have been opened already.")
    _require_fit(bout_state)
    for corner in bout_state.corners.values():
        if corner.is_generated:
            corner.character.hidden = False
            corner.character.save(update_fields=["hidden"])
    roster.tell_apart(action, [corner.character for corner in bout_state.corners.values()], [])
    _price(bout_state)
    bout.stage = Bout.Stage.OPEN
    bout.save(update_fields=["stage"])

    def words(public: bool) -> str:
        first, second = (bout_state.names(side, public) for side in Side)
        return f"Bets are open on “{bout}”: {first} against {second}."

    bets.announce(action, bout_state, words)


def price_again(action: Action, bout_state: BoutState) -> None:
    if bout_state.bout.stage != Bout.Stage.OPEN:
        raise RuleError("A bout is priced again only while its bets are open.")
    if not bout_state.warnings():
        raise RuleError("Every fighter is as they were priced.")
    _price(bout_state)
    bets.announce(
        action, bout_state, lambda _: f"“{bout_state.bout}” is priced again. Bets already placed keep their odds."
    )


def _price(bout_state: BoutState) -> None:
    """Put the fighters on the card as they are."""
    for corner in bout_state.corners.values():
        corner.weapon, corner.armour = corner.character.weapon, corner.character.armour
        corner.priced_as = "\n".join(bout_state.described(corner, bout_state.combatant(corner)))
        corner.save(update_fields=["weapon", "armour", "priced_as"])


def start(action: Action, bout_state: BoutState) -> None:
    """Close the bets. With a player character in it, the bout is a normal fight."""
    bout = bout_state.bout
    _require_fit(bout_state)
    for corner in bout_state.corners.values():
        corner.loses_at = bout_state.loses_at(corner)
        corner.save(update_fields=["loses_at"])
    bout.stage = Bout.Stage.RUNNING
    bets.announce(action, bout_state, lambda _: f"Bets are closed, and “{bout}” begins.")
    bets.warn_of_changes(action, bout_state)
    if bout_state.has_players:
        party = [corner.character for corner in bout_state.on(bout_state.partys_corner)]
        foes = [corner.character for corner in bout_state.on(bout_state.partys_corner.other)]
        bout.fight = fight = rounds.prepare(action, bout.name[:70], party, foes, has_map=False)
        fight.bare = bout_state.is_skin
        fight.friendly = bout.kind != Bout.Kind.DEATH
        for corner in bout_state.corners.values():
            fight.fighters.filter(character=corner.character).update(loses_at=corner.loses_at)
        fight_state = FightState(action, fight)
        rounds.start(action, fight_state, None)
        rounds.pair_off(action, fight_state)
    bout.save()


def call_result(action: Action, bout_state: BoutState, winner: Side | None) -> None:
    """The GM names the winner, or cancels. The bout's fight ends with it. A bout still secret is discarded."""
    if bout_state.bout.is_secret:
        if winner:
            raise RuleError("Open the bets first.")
        _discard(action, bout_state.bout)
        return
    bets.settle(action, bout_state, winner)
    if bout_state.bout.fight and bout_state.bout.fight.running:
        rounds.end(action, FightState(action, bout_state.bout.fight))


def _discard(action: Action, bout: Bout) -> None:
    """A bout that players never heard of leaves no trace for them."""
    action.tell("arena", f"“{bout}” is discarded.", GM)
    bout.delete()


def run(action: Action, bout_state: BoutState, blows_so_far: int, to_the_end: bool, typed: Typed = NO_DICE) -> None:
    """Start the bout if need be, and then fight one blow of it, or all. The button names the blows that it has seen."""
    bout = bout_state.bout
    if bout.blows != blows_so_far:
        raise RuleError("That blow has already been struck.")
    if bout.is_over or (bout.stage == Bout.Stage.RUNNING and bout_state.has_players):
        raise RuleError("This bout is not run from here any more.")
    if bout.is_secret:
        open_bets(action, bout_state)
    if bout.stage == Bout.Stage.OPEN:
        start(action, bout_state)
    if bout_state.has_players:
        return
    if not bout_state.has_both_corners:
        raise RuleError("A corner is empty. Name the winner, or cancel the bout.")
    most_blows = 1
    if to_the_end:
        most_blows = MOST_BLOWS_AT_ONCE
    loser = bout_state.loser() or exchanges.fight(action, bout_state, most_blows, typed)
    bout.save(update_fields=["blows"])
    if loser:
        bets.settle(action, bout_state, loser.other)
    elif to_the_end:
        text = f"{MOST_BLOWS_AT_ONCE} blows have not decided it. Run it on, or name the winner."
        action.tell("arena", text, GM, about=[bout])

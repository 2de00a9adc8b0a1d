"""Making a card, and running it."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.log.action import GM, Action
from characters.actions import gear, health, npcs, tallies
from characters.models import Armour, Character, Skill, Weapon
from combat.actions import bets, roster, rounds
from combat.models import Bout, Corner
from combat.queries.bout_state import BoutState
from combat.queries.fight_state import FightState
from rulebook import arena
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
    if not bout_state.is_whole:
        raise RuleError("A corner is empty. Cancel the bout.")
    needed = 1 if bout_state.bout.kind == Bout.Kind.DEATH else bout_state.bout.wagered
    for corner in bout_state.corners.values():
        character, body = corner.character, corner.character.body(bout_state.house)
        spare = max(0, body.max_injuries - body.injuries)
        if character.status != Character.Status.ACTIVE:
            raise RuleError(f"{character} is not in play. Pick another fighter.")
        if spare < needed:
            wanted = "Wager fewer, or pick another fighter" if spare else "Pick another fighter"
            raise RuleError(f"{character} can bear only {spare} more injuries. {wanted}.")


def _require_room(picked: Mapping[Side, Sequence[Character]], size: int) -> None:
    count = sum(max(size, len(characters)) for characters in picked.values())
    has_players = any(character.is_players for characters in picked.values() for character in characters)
    if has_players and count > roster.MOST_FIGHTERS:
        raise RuleError(
            f"With a player's fighter in it a bout is a fight, which holds at most {roster.MOST_FIGHTERS} fighters. "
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
    bout = Bout.objects.create(
        campaign=action.campaign,
        name=Bout.Kind(kind).label + (f" at {venue}" if venue else ""),
        kind=kind,
        wagered=wagered if kind == Bout.Kind.ARMED else 1,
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
        fight.bare, fight.friendly = bout_state.is_skin, bout.kind != Bout.Kind.DEATH
        for corner in bout_state.corners.values():
            fight.fighters.filter(character=corner.character).update(loses_at=corner.loses_at)
        fight_state = FightState(action, fight)
        rounds.start(action, fight_state, None)
        rounds.pair_off(action, fight_state)
    bout.save()


def call_result(action: Action, bout_state: BoutState, winner: Side | None) -> None:
    """The GM names the winner, or cancels. The bout's fight ends with it."""
    bets.settle(action, bout_state, winner)
    if bout_state.bout.fight and bout_state.bout.fight.running:
        rounds.end(action, FightState(action, bout_state.bout.fight))


def discard(action: Action, bout: Bout) -> None:
    """A bout that players never heard of leaves no trace for them."""
    action.tell("arena", f"“{bout}” is discarded.", GM)
    bout.delete()


def run(
    action: Action, bout_state: BoutState, to_the_end: bool, typed: tuple[int | None, int | None] = (None, None)
) -> None:
    """Start the bout if need be, and then fight one blow of it, or all."""
    bout = bout_state.bout
    if bout.is_over or (bout.stage == Bout.Stage.RUNNING and bout_state.has_players):
        raise RuleError("This bout is not run from here any more.")
    if bout.is_secret:
        open_bets(action, bout_state)
    if bout.stage == Bout.Stage.OPEN:
        start(action, bout_state)
    if bout_state.has_players:
        return
    if not bout_state.is_whole:
        raise RuleError("A corner is empty. Name the winner, or cancel the bout.")
    loser = bout_state.loser() or _fight(action, bout_state, MOST_BLOWS_AT_ONCE if to_the_end else 1, typed)
    bout.save(update_fields=["blows"])
    if loser:
        bets.settle(action, bout_state, loser.other)
    elif to_the_end:
        text = f"{MOST_BLOWS_AT_ONCE} blows have not decided it. Run it on, or name the winner."
        action.tell("arena", text, GM, about=[bout])


def _fight(action: Action, bout_state: BoutState, most_blows: int, typed: tuple[int | None, int | None]) -> Side | None:
    """Return the side that has lost, if one has. Real dice are for the first blow."""
    for _ in range(most_blows):
        victim = _blow(action, bout_state, typed)
        if victim and bout_state.is_beaten(victim):
            return Side(victim.side)
        typed = (None, None)
    return None


def _blow(action: Action, bout_state: BoutState, typed: tuple[int | None, int | None]) -> Corner | None:
    """Return whoever is hit."""
    sides = bout_state.sides
    rolls = arena.contest(sides)
    struck = None
    outcome = rolls.settle(action.house, action.die, *typed)
    bout_state.bout.blows += 1
    score = f"{max(outcome.roll.total, outcome.against)} against {min(outcome.roll.total, outcome.against)}"
    if outcome.margin:
        hitter, hit, damage = arena.blow(sides, outcome, action.house, action.die)
        struck = bout_state.corners[hit.id]
        striker, victim = bout_state.corners[hitter.id].character, struck.character
        dealt = damage.value
        if bout_state.bout.kind != Bout.Kind.DEATH:  # In a friendly bout, damage stops at the wagered injury.
            dealt = min(dealt, bout_state.endurance(struck))
        result = f"takes {dealt} damage{health.hurt(action, victim, dealt)}"

        def words(public: bool) -> str:
            names = [fighter.public_name if public else fighter.name for fighter in (striker, victim)]
            return f"{score}: {names[0]} hits {names[1]}, who {result}."

        bets.announce(action, bout_state, words, "exchange")
    else:
        bets.announce(action, bout_state, lambda _: f"{score}: a tie, and they go again.", "exchange")
    for roller, roll in ((rolls.roller, outcome.roll), (rolls.rival, outcome.rival_roll)):
        if roll and roll.critical:
            corner = bout_state.corners[roller.id]
            tallies.mark(action, corner.character, bout_state.skill(corner), "a critical")
            bout_state.take_account_of(corner)
    return struck

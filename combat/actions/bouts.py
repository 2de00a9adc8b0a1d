"""Making a card, and running it."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.action import Action
from characters.actions import gear, health, npcs, tallies
from characters.models import Armour, Character, Skill, Weapon
from combat.actions import bets, roster, rounds
from combat.field import Field
from combat.models import Bout, Corner
from combat.ring import Ring
from rulebook import arena
from rulebook.clash import Side
from rulebook.dice import pick
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.money import worth
from rulebook.npcs import RankRoll

MOST_BLOWS_AT_ONCE = 500


def _a_new_fighter(action: Action, kind: str) -> Character:
    """A powerful NPC, with one roll for Combatant and one for Athlete."""
    rolls = {role: RankRoll.throw(action.die, powerful=True) for role in (Skill.Role.COMBATANT, Skill.Role.ATHLETE)}
    skills = Skill.objects.filter(campaign=action.campaign, role__in=rolls)
    origin = "\n".join(f"{role.title()}: {roll}" for role, roll in rolls.items())
    fighter = npcs.person(
        action, {one: rolls[Skill.Role(one.role)].rank.notches for one in skills}, hidden=False, origin=origin
    )
    if kind != Bout.Kind.SKIN:
        for rows in (Weapon.objects.filter(range=0), Armour.objects.filter(dr__lte=2)):
            options: list[Any] = list(rows.filter(campaign=action.campaign))
            if options:
                gear.outfit(action, fighter, options[pick(action.die, len(options))])
    return fighter


def _require_fit(ring: Ring) -> None:
    if not ring.is_whole:
        raise RuleError("A corner is empty. Cancel the bout.")
    for corner in ring.corners.values():
        character = corner.character
        spare = character.max_injuries - len(character.injury_list)
        if character.state is not State.UP or spare < (1 if ring.bout.kind == Bout.Kind.DEATH else ring.bout.wagered):
            wanted = "Wager fewer, or pick another fighter" if spare > 0 else "Pick another fighter"
            raise RuleError(f"One of the fighters can bear only {max(spare, 0)} more injuries. {wanted}.")


def make_card(
    action: Action, picked: Mapping[Side, Sequence[Character]], kind: str, size: int, wagered: int, venue: str
) -> Bout:
    """Each corner is filled up to `size` with new fighters."""
    if set(picked[Side.PARTY]) & set(picked[Side.FOES]):
        raise RuleError("Nobody can be in both corners.")
    bout = Bout.objects.create(
        campaign=action.campaign,
        name=Bout.Kind(kind).label + (f" at {venue}" if venue else ""),
        kind=kind,
        wagered=wagered if kind == Bout.Kind.ARMED else 1,
        highest_stake=worth(action.house)["g"],
    )
    for side, characters in picked.items():
        for character in [*characters, *(_a_new_fighter(action, kind) for _ in range(size - len(characters)))]:
            Corner.objects.create(
                campaign=action.campaign,
                bout=bout,
                character=character,
                side=side,
                weapon=character.weapon,
                armour=character.armour,
            )
    roster.tell_apart(action, [one for side in picked.values() for one in side], [])
    ring = Ring(action, bout)
    _require_fit(ring)
    bets.announce(
        action,
        ring,
        lambda public: (
            f"Bets are open on “{bout}”: {ring.names(Side.PARTY, public)} against {ring.names(Side.FOES, public)}."
        ),
    )
    return bout


def start(action: Action, ring: Ring) -> None:
    """Close the bets. With a player character in it, the bout is a normal fight."""
    bout = ring.bout
    _require_fit(ring)
    for corner in ring.corners.values():
        corner.loses_at = ring.loses_at(corner)
        corner.save(update_fields=["loses_at"])
    bout.stage = Bout.Stage.RUNNING
    bets.announce(action, ring, lambda _: f"Bets are closed, and “{bout}” begins.")
    if ring.has_players:
        first, second = ([one.character for one in ring.on(side)] for side in Side)
        bout.fight = fight = rounds.prepare(action, bout.name[:70], first, second, has_map=False)
        fight.bare, fight.friendly = ring.is_skin, bout.kind != Bout.Kind.DEATH
        for corner in ring.corners.values():
            fight.fighters.filter(character=corner.character).update(loses_at=corner.loses_at)
        field = Field(action, fight)
        rounds.start(action, field, None)
        rounds.pair_off(action, field)
    bout.save()


def call_result(action: Action, ring: Ring, winner: Side | None) -> None:
    """The GM names the winner, or cancels. The bout's fight ends with it."""
    bets.settle(action, ring, winner)
    if ring.bout.fight and ring.bout.fight.running:
        rounds.end(action, Field(action, ring.bout.fight))


def run(action: Action, ring: Ring, to_the_end: bool, typed: tuple[int | None, int | None] = (None, None)) -> None:
    """Start the bout if need be, and then fight one blow of it, or all."""
    bout = ring.bout
    if not bout.is_live or (bout.stage == Bout.Stage.RUNNING and ring.has_players):
        raise RuleError("This bout is not run from here any more.")
    if bout.stage == Bout.Stage.OPEN:
        start(action, ring)
    if ring.has_players:
        return
    if not ring.is_whole:
        raise RuleError("A corner is empty. Name the winner, or cancel the bout.")
    for number in range(MOST_BLOWS_AT_ONCE if to_the_end else 1):
        if not ring.loser():
            _blow(action, ring, (None, None) if number else typed)
    bout.save(update_fields=["blows"])
    if loser := ring.loser():
        bets.settle(action, ring, loser.other)


def _blow(action: Action, ring: Ring, typed: tuple[int | None, int | None]) -> None:
    sides = ring.sides()
    rolls = arena.contest(sides)
    outcome = rolls.settle(action.house, action.die, *typed)
    ring.bout.blows += 1
    score = f"{max(outcome.roll.total, outcome.against)} against {min(outcome.roll.total, outcome.against)}"
    if outcome.margin:
        hitter, hit, damage = arena.blow(sides, outcome, action.house, action.die)
        striker, victim = ring.corners[hitter.id].character, ring.corners[hit.id].character
        # In a friendly bout, damage stops at the wagered injury.
        dealt = (
            damage.value
            if ring.bout.kind == Bout.Kind.DEATH
            else min(damage.value, ring.endurance(ring.corners[hit.id]))
        )
        result = f"takes {dealt} damage{health.hurt(action, victim, dealt)}"

        def words(public: bool) -> str:
            names = [one.public_name if public else one.name for one in (striker, victim)]
            return f"{score}: {names[0]} hits {names[1]}, who {result}."

        bets.announce(action, ring, words, "exchange")
    else:
        bets.announce(action, ring, lambda _: f"{score}: a tie, and they go again.", "exchange")
    for roller, roll in ((rolls.roller, outcome.roll), (rolls.rival, outcome.rival_roll)):
        if roll and roll.critical:
            corner = ring.corners[roller.id]
            tallies.mark(action, corner.character, ring.skill(corner), "a critical")

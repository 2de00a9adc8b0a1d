"""The steps of a round as one viewer sees them: clashes to roll, hits to place and shots to defend against.

They hold names and numbers, never a character, so a template cannot give away more than they do.
"""

from dataclasses import dataclass
from fractions import Fraction

from characters.queries.names import listed
from combat.queries import attacks
from combat.queries.fight_state import Clash, FightState
from rulebook.clash import Side
from rulebook.melee import Contest, Leaving
from rulebook.retainers import MORALE_DICE
from rulebook.working import Sum


@dataclass(frozen=True)
class Odds:
    roller: str
    dice: str
    """Empty where they would show an NPC's aptitude to a player."""
    rival: str
    rival_dice: str
    target: Sum
    both_roll: bool
    chance: Fraction | None
    ties: str


@dataclass(frozen=True)
class DiceBox:
    """Where the total of real dice is typed."""

    field_name: str
    whose: str
    """Empty where they can only be the viewer's own, or the one roller's."""


@dataclass(frozen=True)
class ClashCard:
    hub: int
    number: int
    title: str
    odds: Odds
    threats: list[str]
    done: bool
    may_roll: bool
    aims: list[tuple[str, str]]
    waits_for: str
    boxes: list[DiceBox]


@dataclass(frozen=True)
class HitCard:
    pk: int
    chooser: str
    may_place: bool
    blows: list[tuple[int, str, int]]
    """Each choice's id, victim and damage."""


@dataclass(frozen=True)
class ShotCard:
    pk: int
    odds: Odds
    may_roll: bool

    @property
    def boxes(self) -> list[DiceBox]:
        return [DiceBox("real_dice", self.odds.roller)]


@dataclass(frozen=True)
class MoraleCard:
    fighter: int
    name: str
    reason: str
    morale: int
    chance: Fraction


@dataclass(frozen=True)
class Steps:
    fight: int
    round: int
    clashes: list[ClashCard]
    hits: list[HitCard]
    shots: list[ShotCard]
    checks: list[MoraleCard]

    @property
    def waiting(self) -> bool:
        return bool(self.hits or self.shots or self.checks or any(not card.done for card in self.clashes))

    def mine(self) -> "Steps":
        """Only what the viewer can answer now."""
        clashes, shots = [one for one in self.clashes if one.may_roll], [one for one in self.shots if one.may_roll]
        return Steps(self.fight, self.round, clashes, [one for one in self.hits if one.may_place], shots, self.checks)


def odds(field: FightState, contest: Contest) -> Odds:
    roller, rival = field.fighters[contest.roller.id], field.fighters[contest.rival.id]
    known = [
        str(one.ability) if field.viewer.is_gm or one.is_players else "" for one in (contest.roller, contest.rival)
    ]
    ties = (
        f"ties {'win' if contest.tie.winner is contest.roller.side else 'lose'}: {contest.tie.reason}"
        if contest.tie.reason
        else ""
    )
    chance = contest.odds if any(known) else None
    return Odds(
        field.name(roller),
        known[0],
        field.name(rival),
        known[1],
        contest.target,
        contest.both_roll,
        chance,
        ties + " ⚖" * contest.tie.ruling,
    )


def clash_card(field: FightState, clash: Clash, contest: Contest, number: int = 0) -> ClashCard:
    names = {side: listed(field.name(one) for one in clash.fighters if one.side == side) for side in Side}
    own, other = names[Side(clash.hub.side)], names[Side(clash.hub.side).other]
    titles = {Leaving.DISENGAGE: f"{own} disengages from {other}", Leaving.FLEE: f"{own} runs from {other}"}
    title = titles[clash.melee.leaving] if clash.melee.leaving else f"{names[Side.PARTY]} against {names[Side.FOES]}"
    may_roll = attacks.may_roll(field, clash, contest)
    aims = [(str(aim), label) for aim, label in attacks.called_shots(field, clash)]
    return ClashCard(
        clash.hub.pk,
        number,
        title,
        odds(field, contest),
        _threats(field, clash),
        clash.done,
        may_roll,
        aims,
        attacks.why_waiting(field, clash),
        dice_boxes(field, contest),
    )


def dice_boxes(field: FightState, contest: Contest) -> list[DiceBox]:
    """The GM may type each side's dice, but for those that a player has thrown already."""
    if not (contest.both_roll and field.viewer.is_gm):
        return [DiceBox("real_dice", "")]
    named = zip(("real_dice", "rival_dice"), attacks.rollers(field, contest), strict=True)
    return [DiceBox(name, field.name(roller)) for name, roller in named if not field.thrown_ahead(roller)]


def _threats(field: FightState, clash: Clash) -> list[str]:
    """Who can hurt whom."""
    threats, ruled = [], attacks.standing_rulings(clash).set_damage
    more = " or more" * (field.house.add_margin and ruled is None)
    for side in Side:
        for one in clash.melee.on(side):
            name = field.name(field.fighters[one.id])
            victims = [foe for foe in clash.melee.on(side.other) if clash.melee.can_hurt(one, foe)]
            damage = [one.blow(foe, 0, field.house).overridden(ruled).value for foe in victims]
            hurts = (
                f"{field.name(field.fighters[foe.id])} for {dealt}{more}"
                for foe, dealt in zip(victims, damage, strict=True)
            )
            why_not = "must close in first"
            if one.only_defends or one.arms.range or clash.melee.leaving:
                why_not = "only defends"
            threats.append(f"{name} ({one.arms.name}) {'hits ' + ' or '.join(hurts) if victims else why_not}")
    return threats


def steps(field: FightState, clashes: list[Clash]) -> Steps:
    cards = [clash_card(field, one, attacks.clash_contest(field, one), number) for number, one in enumerate(clashes, 1)]
    hits = []
    for hit, blows in field.hits().items():
        chooser = field.fighters.get(hit.chooser_id or 0)
        choices = [(blow.pk, field.name(field.fighters[blow.victim_id]), blow.damage.value) for blow in blows]
        may_place = field.runs(chooser) if chooser else field.viewer.is_gm
        hits.append(HitCard(hit.pk, field.name(chooser) if chooser else "The GM", may_place, choices))
    shots = [
        ShotCard(shot.pk, odds(field, attacks.shot_contest(field, shot)), field.runs(field.fighters[shot.target_id]))
        for shot in field.shots()
    ]
    checks = []
    for fighter in filter(field.runs, field.fighters.values()):
        if (reason := field.why_check_morale(fighter)) and (retainer := field.service(fighter)):
            morale = retainer.morale(field.house)
            checks.append(
                MoraleCard(fighter.pk, field.name(fighter), reason, morale, MORALE_DICE.chance_of_at_least(morale))
            )
    return Steps(field.fight.pk, field.fight.round, cards, hits, shots, checks)

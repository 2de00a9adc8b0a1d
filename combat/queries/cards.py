"""The steps of a round as one viewer sees them: clashes to roll, hits to place and shots to defend against.

They hold names and numbers, never a character, so a template cannot give away more than they do.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from characters.queries.names import listed
from combat.models import Blow, Hit, Shot
from combat.queries import attacks
from combat.queries.fight_state import Clash, FightState
from rulebook.clash import Side
from rulebook.melee import Combatant, Contest, Leaving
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

    @property
    def against(self) -> str:
        """The DV, or the rival's dice where both sides roll."""
        if not self.both_roll:
            return str(self.target.value)
        if self.rival_dice:
            return f"{self.rival}'s {self.rival_dice}"
        return self.rival

    @property
    def reasons(self) -> str:
        """What makes up the target, and who wins a tie."""
        terms = ", ".join(term.label for term in self.target.terms)
        return "; ".join(filter(None, (terms, self.ties)))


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
        return replace(
            self,
            clashes=[card for card in self.clashes if card.may_roll],
            hits=[card for card in self.hits if card.may_place],
            shots=[card for card in self.shots if card.may_roll],
        )


def odds(fight_state: FightState, contest: Contest) -> Odds:
    dice = _known_dice(fight_state, contest.roller)
    rival_dice = _known_dice(fight_state, contest.rival)
    chance = None
    if dice or rival_dice:
        chance = contest.odds
    return Odds(
        roller=fight_state.name(fight_state.fighters[contest.roller.id]),
        dice=dice,
        rival=fight_state.name(fight_state.fighters[contest.rival.id]),
        rival_dice=rival_dice,
        target=contest.target,
        both_roll=contest.both_roll,
        chance=chance,
        ties=_ties(contest),
    )


def _known_dice(fight_state: FightState, combatant: Combatant) -> str:
    if fight_state.viewer.is_gm or combatant.is_players:
        return str(combatant.ability)
    return ""


def _ties(contest: Contest) -> str:
    tie = contest.tie
    words = ""
    if tie.reason and tie.winner is contest.roller.side:
        words = f"ties win: {tie.reason}"
    elif tie.reason:
        words = f"ties lose: {tie.reason}"
    if tie.ruling:
        words += " ⚖"
    return words


def clash_card(fight_state: FightState, clash: Clash, contest: Contest, number: int = 0) -> ClashCard:
    return ClashCard(
        hub=clash.hub.pk,
        number=number,
        title=_title(fight_state, clash),
        odds=odds(fight_state, contest),
        threats=_threats(fight_state, clash),
        done=clash.done,
        may_roll=attacks.may_roll(fight_state, clash),
        aims=[(str(aim), label) for aim, label in attacks.called_shots(fight_state, clash)],
        waits_for=attacks.why_waiting(fight_state, clash),
        boxes=dice_boxes(fight_state, clash),
    )


def _title(fight_state: FightState, clash: Clash) -> str:
    hub = fight_state.name(clash.hub)
    around = listed(fight_state.name(foe) for foe in clash.around)
    if clash.melee.leaving is Leaving.DISENGAGE:
        return f"{hub} disengages from {around}"
    if clash.melee.leaving is Leaving.FLEE:
        return f"{hub} runs from {around}"
    if clash.hub.side == Side.PARTY:
        return f"{hub} against {around}"
    return f"{around} against {hub}"


def dice_boxes(fight_state: FightState, clash: Clash) -> list[DiceBox]:
    """The GM may type each side's dice, but for those that a player has thrown already."""
    if not (clash.plain_contest.both_roll and fight_state.viewer.is_gm):
        return [DiceBox("real_dice", "")]
    named = zip(("real_dice", "rival_dice"), attacks.rollers(fight_state, clash), strict=True)
    return [DiceBox(name, fight_state.name(roller)) for name, roller in named if not fight_state.thrown_ahead(roller)]


def _threats(fight_state: FightState, clash: Clash) -> list[str]:
    """Who can hurt whom."""
    set_damage = attacks.standing_rulings(clash).set_damage
    return [_threat(fight_state, clash, striker, set_damage) for side in Side for striker in clash.melee.on(side)]


def _threat(fight_state: FightState, clash: Clash, striker: Combatant, set_damage: int | None) -> str:
    hurts = []
    for victim in clash.melee.on(striker.side.other):
        if clash.melee.can_hurt(striker, victim):
            damage = striker.blow(victim, 0, fight_state.house).overridden(set_damage)
            hurt = f"{fight_state.name(fight_state.fighters[victim.id])} for {damage.value}"
            if fight_state.house.add_margin and set_damage is None:
                hurt += " or more"
            hurts.append(hurt)
    who = f"{fight_state.name(fight_state.fighters[striker.id])} ({striker.arms.name})"
    if hurts:
        return f"{who} hits {' or '.join(hurts)}"
    if striker.only_defends or striker.arms.range or clash.melee.leaving:
        return f"{who} only defends"
    return f"{who} must close in first"


def steps(fight_state: FightState, clashes: list[Clash]) -> Steps:
    return Steps(
        fight=fight_state.fight.pk,
        round=fight_state.fight.round,
        clashes=[
            clash_card(fight_state, clash, attacks.clash_contest(fight_state, clash), number)
            for number, clash in enumerate(clashes, 1)
        ],
        hits=[_hit_card(fight_state, hit, blows) for hit, blows in fight_state.hits().items()],
        shots=[_shot_card(fight_state, shot) for shot in fight_state.shots()],
        checks=_morale_cards(fight_state),
    )


def _hit_card(fight_state: FightState, hit: Hit, blows: list[Blow]) -> HitCard:
    chooser_name = "The GM"
    if chooser := fight_state.chooser(hit):
        chooser_name = fight_state.name(chooser)
    choices = [(blow.pk, fight_state.name(fight_state.fighters[blow.victim_id]), blow.damage.value) for blow in blows]
    return HitCard(hit.pk, chooser_name, may_place=fight_state.may_place(hit), blows=choices)


def _shot_card(fight_state: FightState, shot: Shot) -> ShotCard:
    contest = attacks.shot_contest(fight_state, shot)
    return ShotCard(
        shot.pk, odds(fight_state, contest), may_roll=fight_state.runs(fight_state.fighters[shot.target_id])
    )


def _morale_cards(fight_state: FightState) -> list[MoraleCard]:
    checks = []
    for fighter in fight_state.fighters.values():
        morale = fight_state.stats(fighter).morale
        if morale is not None and fight_state.runs(fighter) and (reason := fight_state.why_check_morale(fighter)):
            chance = MORALE_DICE.chance_of_at_least(morale)
            checks.append(
                MoraleCard(fighter.pk, fight_state.name(fighter), reason=reason, morale=morale, chance=chance)
            )
    return checks

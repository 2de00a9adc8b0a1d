"""The steps of a round as one viewer sees them: clashes to roll, hits to place and shots to defend against.

They hold names and numbers, never a character, so a template cannot give away more than they do.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from characters.crests import Crest
from characters.queries.names import roll_call
from combat.models import Blow, Hit, Shot
from combat.queries import attacks, pyramids, squads, stakes
from combat.queries.attacks import Aim, Rulings
from combat.queries.fight_state import Clash, FightState
from combat.queries.morale_cards import MoraleCard, SquadMoraleCard, morale_cards, squad_morale_cards
from combat.queries.pyramids import Quarry
from combat.queries.stakes import Stakes, Wound
from rulebook.clash import Side
from rulebook.injury_names import in_a_sentence
from rulebook.melee import Combatant, Contest, Leaving
from rulebook.working import Sum, Term

TIE_WINNERS = {Side.PARTY: "party wins ties", Side.FOES: "foes win ties"}


@dataclass(frozen=True)
class Odds:
    roller: str
    crest: Crest
    """The roller's."""
    is_own: bool
    """Whether the roll is the viewer's to make, with nobody rolling against it."""
    dice: str
    """Empty where they would show an NPC's aptitude to a player."""
    rival: str
    rival_dice: str
    target: Sum
    """The total that the roller needs or, where both sides roll, what is taken off the roller's."""
    both_roll: bool
    chance: Fraction | None
    ties: str
    """Who wins a tie, unless that is a term of the target."""

    @property
    def against(self) -> str:
        """The total needed, or the rival's dice where both sides roll."""
        if not self.both_roll:
            return str(self.target.value)
        if self.rival_dice:
            return f"{self.rival}'s {self.rival_dice}"
        return self.rival


@dataclass(frozen=True)
class DiceBox:
    """Where the total of real dice is typed."""

    field_name: str
    whose: str
    """Empty where they can only be the viewer's own, or the one roller's."""


@dataclass(frozen=True)
class CalledShot:
    """A clash as it would be with one injury picked."""

    verb: str
    odds: Odds
    stakes: Stakes


@dataclass(frozen=True)
class ClashCard:
    kind: ClassVar[str] = "clash"
    hub: int
    number: int
    who: str
    """The roller's side of it, like "Ada and Bo"."""
    against: str
    """The rest of its title, like "against Ox" or "runs from Ox"."""
    odds: Odds
    stakes: Stakes
    facts: list[str]
    """Why someone in it can hurt nobody."""
    is_an_escape: bool
    done: bool
    may_roll: bool
    quarries: list[Quarry]
    called_shots: dict[str, CalledShot]
    """By aim. Only a player picks on the card itself: the GM picks in a panel, which leads on to the modifiers."""
    waits_for: str
    boxes: list[DiceBox]

    @property
    def title(self) -> str:
        return f"{self.who} {self.against}"


@dataclass(frozen=True)
class Choice:
    """One way to place a hit."""

    pk: int
    victim: str
    crest: Crest
    wound: Wound


@dataclass(frozen=True)
class HitCard:
    kind: ClassVar[str] = "hit"
    pk: int
    chooser: str
    may_place: bool
    blows: list[Choice]


@dataclass(frozen=True)
class ShotCard:
    kind: ClassVar[str] = "shot"
    pk: int
    odds: Odds
    stakes: Stakes
    may_roll: bool

    @property
    def boxes(self) -> list[DiceBox]:
        return [DiceBox("real_dice", self.odds.roller)]


Card = ClashCard | HitCard | ShotCard | MoraleCard | SquadMoraleCard


@dataclass(frozen=True)
class Steps:
    fight: int
    round: int
    is_time_to_clash: bool
    clashes: list[ClashCard]
    hits: list[HitCard]
    shots: list[ShotCard]
    checks: list[MoraleCard]
    squad_checks: list[SquadMoraleCard]
    """Each stands for some of `checks`."""

    @property
    def waiting(self) -> bool:
        return bool(self.hits or self.shots or self.checks or any(not card.done for card in self.clashes))

    @property
    def rolls_due(self) -> int:
        return len(self.shots) + len(self.checks) + sum(not card.done for card in self.clashes)

    @property
    def quarries(self) -> set[int]:
        """The fighters whose pyramids are on a clash's card."""
        return {quarry.fighter for card in self.clashes for quarry in card.quarries}

    def is_due(self, card: Card) -> bool:
        """Whether it waits on the viewer now. The GM may roll a clash early, but that is not what comes next."""
        if isinstance(card, ClashCard):
            return card.may_roll and (self.is_time_to_clash or card.is_an_escape)
        if isinstance(card, HitCard):
            return card.may_place
        return isinstance(card, MoraleCard | SquadMoraleCard) or card.may_roll

    def in_order(self) -> list[Card]:
        """What is due comes first, and what has been rolled last."""
        clashes = sorted(self.clashes, key=lambda card: card.done)
        together = [check for card in self.squad_checks for check in card.checks]
        alone = [check for check in self.checks if check not in together]
        cards: list[Card] = [*self.hits, *self.squad_checks, *alone, *self.shots, *clashes]
        return sorted(cards, key=self.is_due, reverse=True)

    def mine(self) -> "Steps":
        """Only what the viewer can answer now."""
        return replace(
            self,
            clashes=[card for card in self.clashes if card.may_roll],
            hits=[card for card in self.hits if card.may_place],
            shots=[card for card in self.shots if card.may_roll],
        )


def odds(fight_state: FightState, contest: Contest) -> Odds:
    roller = fight_state.fighters[contest.roller.id]
    dice = _known_dice(fight_state, contest.roller)
    rival_dice = _known_dice(fight_state, contest.rival)
    chance = None
    if dice or rival_dice:
        chance = contest.odds
    target, ties = contest.target.shown(fight_state.viewer.is_gm), _ties(contest)
    if attacks.total_needed(contest) == target.value + 1:
        target, ties = target.plus([Term(ties, 1)]), ""
    return Odds(
        roller=fight_state.name(roller),
        crest=fight_state.crest(roller),
        is_own=fight_state.runs(roller) and not contest.both_roll,
        dice=dice,
        rival=fight_state.name(fight_state.fighters[contest.rival.id]),
        rival_dice=rival_dice,
        target=target,
        both_roll=contest.both_roll,
        chance=chance,
        ties=ties,
    )


def _known_dice(fight_state: FightState, combatant: Combatant) -> str:
    if fight_state.viewer.is_gm or combatant.is_players:
        return str(combatant.ability)
    return ""


def _ties(contest: Contest) -> str:
    tie = contest.tie
    if tie.ruling:
        return f"{tie.reason} ⚖"
    if tie.reason:
        return f"{TIE_WINNERS[tie.winner]}: {tie.reason}"
    return ""


def clash_card(
    fight_state: FightState, clash: Clash, aim: Aim | None = None, rulings: Rulings | None = None, number: int = 0
) -> ClashCard:
    """With the rulings that stand, unless others are given."""
    rulings = rulings or attacks.standing_rulings(clash)
    contest = attacks.clash_contest(fight_state, clash, aim, rulings)
    may_roll = attacks.may_roll(fight_state, clash)
    quarries = []
    if may_roll:
        quarries = pyramids.quarries(fight_state, clash)
    roller = fight_state.fighters[contest.roller.id]
    allies = [fight_state.fighters[ally.id] for ally in clash.melee.on(contest.roller.side) if ally.id != roller.pk]
    return ClashCard(
        hub=clash.hub.pk,
        number=number,
        who=squads.with_comrades(fight_state, roller, allies),
        against=_against(fight_state, clash, contest),
        odds=odds(fight_state, _naming_the_hub(contest, fight_state.name(clash.hub))),
        stakes=stakes.of_clash(fight_state, clash, contest, aim, rulings),
        facts=_why_harmless(fight_state, clash),
        is_an_escape=bool(clash.melee.leaving),
        done=clash.done,
        may_roll=may_roll,
        quarries=quarries,
        called_shots=_called_shots(fight_state, clash, quarries, rulings),
        waits_for=attacks.why_waiting(fight_state, clash),
        boxes=dice_boxes(fight_state, clash),
    )


def _called_shots(
    fight_state: FightState, clash: Clash, quarries: list[Quarry], rulings: Rulings
) -> dict[str, CalledShot]:
    shots: dict[str, CalledShot] = {}
    if fight_state.viewer.is_gm:
        return shots
    for quarry in quarries:
        victim = fight_state.fighters[quarry.fighter]
        for spot in attacks.standing_spots(fight_state, victim):
            aim = Aim(victim, spot)
            contest = attacks.clash_contest(fight_state, clash, aim, rulings)
            verb = "Call the shot"
            if injury := attacks.injury_name(fight_state, aim):
                verb = f"Strike {in_a_sentence(injury)}"
            shots[str(aim)] = CalledShot(
                verb,
                odds(fight_state, _naming_the_hub(contest, fight_state.name(clash.hub))),
                stakes.of_clash(fight_state, clash, contest, aim, rulings),
            )
    return shots


def _names(fight_state: FightState, combatants: Iterable[Combatant]) -> str:
    return roll_call(fight_state.name(fight_state.fighters[combatant.id]) for combatant in combatants)


def _against(fight_state: FightState, clash: Clash, contest: Contest) -> str:
    rivals = _names(fight_state, clash.melee.on(contest.rival.side))
    if not clash.melee.leaving:
        return f"against {rivals}"
    verb = {Leaving.DISENGAGE: "disengages", Leaving.FLEE: "runs"}[clash.melee.leaving]
    if contest.roller.id == clash.hub.pk:
        return f"{verb} from {rivals}"
    return f"against {rivals}, who {verb}"


def _naming_the_hub(contest: Contest, hub: str) -> Contest:
    """The rulebook's "flanked" does not say who is."""
    terms = []
    for term in contest.target.terms:
        if term.label in ("flanked", "running away"):
            term = replace(term, label=f"{hub} is {term.label}")
        terms.append(term)
    return replace(contest, target=replace(contest.target, terms=tuple(terms)))


def dice_boxes(fight_state: FightState, clash: Clash) -> list[DiceBox]:
    """The GM may type each side's dice, but for those that a player has thrown already."""
    if not (clash.plain_contest.both_roll and fight_state.viewer.is_gm):
        return [DiceBox("real_dice", "")]
    named = zip(("real_dice", "rival_dice"), attacks.rollers(fight_state, clash), strict=True)
    return [DiceBox(name, fight_state.name(roller)) for name, roller in named if not fight_state.thrown_ahead(roller)]


def _why_harmless(fight_state: FightState, clash: Clash) -> list[str]:
    melee = clash.melee
    facts = []
    for striker in (melee.hub, *melee.around):
        is_leaving = melee.leaving and striker is melee.hub
        if is_leaving or any(melee.can_hurt(striker, victim) for victim in melee.on(striker.side.other)):
            continue
        who = f"{_names(fight_state, [striker])} ({striker.arms.name})"
        if striker.only_defends or striker.arms.range or melee.leaving:
            facts.append(f"{who} only defends")
        else:
            facts.append(f"{who} must close in first")
    return facts


def steps(fight_state: FightState, clashes: list[Clash]) -> Steps:
    checks = morale_cards(fight_state)
    return Steps(
        fight=fight_state.fight.pk,
        round=fight_state.fight.round,
        is_time_to_clash=fight_state.fight.clashing,
        clashes=[clash_card(fight_state, clash, number=number) for number, clash in enumerate(clashes, 1)],
        hits=[_hit_card(fight_state, hit, blows) for hit, blows in fight_state.hits().items()],
        shots=[_shot_card(fight_state, shot) for shot in fight_state.shots()],
        checks=checks,
        squad_checks=squad_morale_cards(fight_state, checks),
    )


def _hit_card(fight_state: FightState, hit: Hit, blows: list[Blow]) -> HitCard:
    chooser_name = "The GM"
    if chooser := fight_state.chooser(hit):
        chooser_name = fight_state.name(chooser)
    choices = []
    for blow in blows:
        victim = fight_state.fighters[blow.victim_id]
        wound = stakes.wound(fight_state, Aim(victim), blow.damage)
        choices.append(Choice(blow.pk, fight_state.name(victim), fight_state.crest(victim), wound))
    return HitCard(hit.pk, chooser_name, may_place=fight_state.may_place(hit), blows=choices)


def _shot_card(fight_state: FightState, shot: Shot) -> ShotCard:
    contest = attacks.shot_contest(fight_state, shot)
    return ShotCard(
        shot.pk,
        odds(fight_state, contest),
        stakes.of_shot(fight_state, shot, contest, attacks.aim_of(fight_state, shot)),
        may_roll=fight_state.runs(fight_state.fighters[shot.target_id]),
    )

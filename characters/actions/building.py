"""Building a character from trades."""

from collections.abc import Sequence
from typing import Any

from campaigns.log.action import Action
from characters.actions import gear, people, purses, tallies
from characters.models import Career, Character, Skill, Weapon
from characters.models.trades import DICE_IN_TEXT
from characters.queries import trades
from characters.queries.audiences import openly, privately
from characters.queries.trades import Stint
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.working import Sum, Term

MOST_DRAFTS = 3


def build(action: Action, stints: Sequence[Stint], raised: Sequence[Skill] = (), **values: Any) -> Character:
    """What the GM builds joins the party. What a player builds is a draft, until the GM approves it."""
    arrives = "joins the party"
    if not action.is_gm:
        arrives = "waits for the GM's approval"
        values |= {"player": action.member, "status": Character.Status.DRAFT}
        if action.member.characters.filter(status=Character.Status.DRAFT).count() >= MOST_DRAFTS:
            raise RuleError(f"You have {MOST_DRAFTS} characters waiting for the GM. Discard one first.")
    character = people.make(action, {}, **values)
    past = " and ".join(dict.fromkeys(stint.trade.name for stint in stints))
    action.tell("people", f"{character}, {past}, {arrives}.", openly(character), about=[character])
    for skill, count in trades.notches(stints, action.house.ladder, raised).items():
        tallies.set_notches(action, character, skill, count, trades.labels(stints, skill))
    for stint in stints:
        funds = serve(action, character, stint)
        text = f"{stint.trade.years} years as {stint.trade} leave {character} with {action.coins(funds.value)}."
        action.tell("money", text, privately(character), about=[character], working=[funds])
    return character


def serve(action: Action, character: Character, stint: Stint, lead: Skill | None = None) -> Sum:
    """Give all that a trade gives but its notches, and return the roll for its funds."""
    trade = stint.trade
    career = Career.objects.create(
        campaign=action.campaign, character=character, trade=trade, years=trade.years, lead=lead
    )
    career.skills.add(*stint.skills)
    character.styles.add(*stint.styles)
    if stint.faction:
        character.memberships.add(stint.faction)
    _give_benefit(action, character, stint)
    _give_gear(action, character, stint)
    pool = Pool.parse(trade.funds)
    throw = pool.dice_only.throw(action.die, stint.real_funds)
    funds = Sum("Bronze", (Term(str(throw), throw.total), Term(f"as {trade}", pool.bonus)))
    purses.change(action, character, funds.value)
    return funds


def _give_benefit(action: Action, character: Character, stint: Stint) -> None:
    """Roll any dice in its text, and complete it with the answer to the trade's question."""
    rolled = DICE_IN_TEXT.sub(lambda dice: str(Pool.parse(dice[1]).throw(action.die).total), stint.trade.benefit)
    benefit = ": ".join(part for part in (rolled, stint.answer) if part)
    if benefit:
        character.benefits = f"{character.benefits}\n{benefit}".strip()
        character.save(update_fields=["benefits"])


def _give_gear(action: Action, character: Character, stint: Stint) -> None:
    """A ranged weapon comes with a quiver, and the first weapon is readied."""
    for thing in stint.gear:
        gear.add(action, character, thing)
        if isinstance(thing, Weapon):
            if thing.range:
                gear.add(action, character, thing.ammunition, gear.A_QUIVER)
            if not character.weapon_id:
                gear.equip(action, character, thing)

"""The demo's abilities: one that is Mercedes's own, a use that is spent, and one that waits for the GM."""

from campaigns.log.action import acting
from campaigns.models import Member
from characters.models import Character, Condition, Skill, SpecialAbility
from combat.actions import ability_requests
from combat.queries.abilities import offer
from screens.actions import abilities
from transfer.demo.cast import named


def add_abilities(gm: Member) -> None:
    mercedes = named(gm, Character, "Mercedes")
    rally = SpecialAbility(
        campaign=gm.campaign,
        character=mercedes,
        name="Rally the Spears",
        text="The old company's war cry still puts heart into a friend.",
        skill=named(gm, Skill, "Athlete"),
        difficulty=1,
        uses=2,
        per=SpecialAbility.Per.FIGHT,
        target=SpecialAbility.Target.OTHER,
        result=SpecialAbility.Result.APPLY,
        condition=named(gm, Condition, "Inspired"),
    )
    with acting(gm) as action:
        abilities.add(action, rally)
    ansel = named(gm, Character, "Ansel")
    assert ansel.player
    with acting(ansel.player) as action:
        threshold = offer(action, ansel, named(gm, SpecialAbility, "Threshold").pk)
        ability_requests.use_or_ask(action, ansel, threshold, ansel, (7, None))
    with acting(ansel.player) as action:
        mend = offer(action, ansel, named(gm, SpecialAbility, "Mend").pk)
        ability_requests.use_or_ask(action, ansel, mend, mercedes)

"""The tests that the GM has called for, each as its viewer may know it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Call, Character, Skill
from characters.queries import opposed, sheets, stats
from characters.queries.opposed import Rival
from characters.queries.purposes import Purpose, movable_threads
from rulebook.skill_tests import Ability, Modifier
from rulebook.working import Sum
from threads.models import Thread

Ids = tuple[int, ...]

RIVALS_READS = rows_but_for_damage(Character) | stats.CONDITION_READS.for_anyone()
PLAYERS_READS = stats.READS | rows(Call) | RIVALS_READS
READS = PLAYERS_READS | rows(Thread)


@dataclass(frozen=True)
class CalledTest:
    call: Call
    character: Character
    ability: Ability
    brings_insight: bool
    """Whether a critical would."""
    purpose: str
    dv: Sum | None = None
    """None until a rival who rolls too has rolled."""
    odds: Fraction | None = None
    """A player gets neither this nor the DV against an unknown rival, whose rank they would give away."""
    rival: Rival | None = None
    thread_name: str = ""
    """For the GM, if it is tied to a track."""
    steps: Sequence[Modifier] = ()
    """What conditions do to it, where there is no DV to show that."""


def called_tests(viewer: Viewer, shown: list[Character], players_own: Ids | None) -> list[CalledTest]:
    calls = _calls(viewer, players_own)
    characters = {character.pk: character for character in shown}
    if others := {call.character_id for call in calls} - characters.keys():
        characters |= stats.characters_with_stats(viewer, tuple(sorted(others)))
    rivals = {}
    if rival_ids := {call.rival_id for call in calls if call.rival_id}:
        rivals = _rivals(viewer, tuple(sorted(rival_ids)))
    tests = []
    for call in calls:
        # Either of them may have been deleted since the calls were read.
        if call.character_id not in characters or (call.rival_id and call.rival_id not in rivals):
            continue
        character = characters[call.character_id]
        line = sheets.line(character, call.skill, viewer.house)
        test = CalledTest(
            call=call,
            character=character,
            ability=line.ability,
            brings_insight=line.is_a_tally_from_insight,
            purpose=Purpose(call.purpose).heading,
            thread_name=_thread_name(viewer, call),
        )
        if call.rival_id:
            tests.append(_opposed_by(viewer, test, rivals[call.rival_id]))
        else:
            tests.append(_needing(viewer, test, call.task(viewer.house).dv(line.bearer)))
    return tests


def _needing(viewer: Viewer, test: CalledTest, dv: Sum) -> CalledTest:
    return replace(test, dv=dv.shown(viewer.is_gm), odds=test.ability.odds(dv.value))


def _opposed_by(viewer: Viewer, test: CalledTest, other: Character) -> CalledTest:
    call = test.call
    rival = Rival(other.name, str(call.rival_skill))
    if not viewer.is_gm and (call.rival_is_unseen or not other.is_public):
        rival = Rival.unknown(other)
    test = replace(test, rival=rival, purpose=opposed.heading(call.side, rival, Purpose(call.purpose)))
    if not rival.is_known:
        return replace(test, steps=test.character.bearer(call.skill).steps(viewer.is_gm))
    rule = call.opposed_test(test.character, other, viewer.house)
    if not rule.both_roll:
        return _needing(viewer, test, rule.contest.target)
    if call.rival_dice is not None:
        return _needing(viewer, test, rule.needed_after(call.side, call.rival_dice))
    return replace(test, odds=rule.odds(call.side), steps=rule.steps(call.side, viewer.is_gm))


def _thread_name(viewer: Viewer, call: Call) -> str:
    if not viewer.is_gm or not call.thread_id:
        return ""
    return next((thread.name for thread in movable_threads(viewer) if thread.pk == call.thread_id), "")


@cached(rows(Call, Skill))
def _calls(viewer: Viewer, players_own: Ids | None) -> list[Call]:
    if not Call.exists_in(viewer.campaign):
        return []
    calls = Call.objects.filter(campaign=viewer.campaign).select_related("skill", "rival_skill")
    if players_own is not None:
        calls = calls.filter(character__in=players_own)
    return list(calls)


@cached(RIVALS_READS)
def _rivals(viewer: Viewer, rival_ids: Ids) -> dict[int, Character]:
    rivals = Character.objects.filter(campaign=viewer.campaign).only("name", "alias", "hidden", "is_goon", "status")
    return rivals.with_conditions().in_bulk(rival_ids)

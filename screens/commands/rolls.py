"""Commands for tests, tallies and plain dice."""

import re
from functools import partial
from urllib.parse import urlencode

from campaigns.viewer import Viewer
from characters.models import Character, Skill
from characters.models.rolls import LONGEST_PURPOSE
from characters.queries import lookups
from characters.queries.names import listed
from characters.queries.purposes import JOINING_WORDS, Purpose
from characters.wording import counted
from rulebook import insight
from rulebook.dice import HOW_TO_WRITE, Pool, percent
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.ladder import AnyRank
from rulebook.tasks import Task
from screens.commands import names, vocabulary
from screens.commands.command import Command, Preview, Step
from screens.commands.grammar import Match, Matcher, Slot, Values, Words
from screens.commands.vocabulary import PARTY, Vocabulary, either, following, keyword

HIGHEST_DV = 99
ENDS_IN_SECRET = re.compile(r"(.*?),? (in secret|secretly|secret)\.?", re.IGNORECASE)
ENDS_BEFORE_A_NOUN = re.compile(r"(\b(a|the|this|that|my|your|his|her|its|our|their)|['’]s?)$", re.IGNORECASE)


def _test_slots(known: Vocabulary) -> list[Slot]:
    own_dv = following(("dv", "against", "vs"), vocabulary.number)
    return [
        Slot("verb", keyword("test", "tests", "roll", "rolls", "check"), is_required=False),
        Slot("ask", keyword("ask", "call"), is_required=False),
        Slot("secret", vocabulary.secretly, is_required=False),
        Slot("who", known.person_or_party),
        Slot("skill", known.skill),
        Slot("rank", known.rank, is_required=False),
        Slot("dv", either(own_dv, vocabulary.number), is_required=False, not_with="rank"),
        Slot("real_dice", either(vocabulary.real_dice, vocabulary.number), is_required=False),
        Slot("opponent", following(("against", "vs"), _but_no_difficulty(known, known.person)), is_required=False),
        Slot("opposing_skill", known.skill, is_required=False, after="opponent"),
        Slot("purpose", partial(_purpose, known), is_required=False, after="skill"),
    ]


def _but_no_difficulty(known: Vocabulary, matcher: Matcher) -> Matcher:
    """In "against master" it is a difficulty, even if there is a Master Oren."""

    def match(words: Words) -> Match | None:
        if known.rank(words) or vocabulary.number(words):
            return None
        return matcher(words)

    return match


def _purpose(known: Vocabulary, words: Words) -> Match | None:
    """Such as "to slip past the watch", with its first word."""
    if following(JOINING_WORDS, _but_no_difficulty(known, vocabulary.any_text))(words):
        return vocabulary.any_text(words)
    return None


def _with_closing_secrecy(values: Values) -> Values:
    """A purpose takes all the words that are left, so "in secret" is taken off its end. "The duke's secret" stays."""
    ending = ENDS_IN_SECRET.fullmatch(values.get("purpose", ""))
    if not ending or (ending[2].lower() == "secret" and ENDS_BEFORE_A_NOUN.search(ending[1])):
        return values
    return {**values, "purpose": ending[1], "secret": True}


def _preview_test(viewer: Viewer, values: Values) -> Preview:
    values = _with_closing_secrecy(values)
    skill = names.skills_by_id(viewer)[values["skill"]]
    tested = _tested(viewer, values)
    preview = Preview(_test_title(tested, skill, values), "dices", is_secret="secret" in values)
    if len(tested) == 1:
        preview.character = tested[0]
    if refusal := _why_no_test(viewer.house, tested, skill, values):
        return preview.refused(refusal)
    if "purpose" in values:
        preview.details.append(Purpose(values["purpose"]).heading)
    if "opponent" in values:
        return _preview_opposed(viewer, preview, values)
    for character in tested:
        if not character.may_act:
            preview.warnings.append(f"{character} is {character.why_cannot_act()}.")
    if "rank" in values:
        preview.title += f" at {values['rank'].label}"
        _add_odds(viewer.house, preview, tested, skill, Task(values["rank"]), values.get("real_dice"))
        preview.step = _test_step(tested, values, values["rank"], _test_label(values))
    elif "dv" in values:
        preview.title += f" against {values['dv']}"
        nearest = min(viewer.house.ladder, key=lambda rank: abs(rank.dv - values["dv"]))
        _add_odds(viewer.house, preview, tested, skill, Task(nearest, set_dv=values["dv"]), values.get("real_dice"))
        preview.step = _test_step(tested, values, nearest, _test_label(values))
    else:
        _offer_ranks(viewer.house, preview, tested, skill, values)
    _add_conditions(preview, tested, skill, has_own_dv="dv" in values)
    return preview


def _add_conditions(preview: Preview, tested: list[Character], skill: Skill, has_own_dv: bool) -> None:
    for character in tested:
        for step in character.bearer(skill).steps(to_gm=True):
            if has_own_dv:
                preview.details.append(f"{character} is {step.label}, but your own number stands")
            else:
                preview.details.append(f"{character} is {step.label}: {step.effect}")


def _preview_opposed(viewer: Viewer, preview: Preview, values: Values) -> Preview:
    """It opens the opposed test's panel, filled in, since that shows who rolls."""
    preview.title += f" against {lookups.character(viewer, values['opponent'])}"
    if "opposing_skill" in values:
        preview.title += f"'s {names.skills_by_id(viewer)[values['opposing_skill']]}"
    if values["who"] in (PARTY, values["opponent"]):
        return preview.refused("An opposed test is between two people. Name them both.")
    if values.keys() & {"rank", "dv", "real_dice"}:
        return preview.refused("The opponent sets the difficulty, and real dice go in the panel. Leave those out.")
    fields: list[str] = ["who", "skill", "opponent", "opposing_skill", "purpose"]
    query = {name: values[name] for name in fields if name in values}
    if "secret" in values:
        query["how"] = "secret"
    preview.step = Step("See the odds", panel_url=f"{viewer.url('opposed_panel')}?{urlencode(query)}")
    return preview


def _tested(viewer: Viewer, values: Values) -> list[Character]:
    if values["who"] != PARTY:
        return [lookups.character(viewer, values["who"])]
    return [member for member in Character.objects.open_to(viewer).party().with_stats() if member.may_act]


def _test_title(tested: list[Character], skill: Skill, values: Values) -> str:
    who = "the party"
    if values["who"] != PARTY:
        who = tested[0].name
    if "ask" in values:
        return f"Ask {who} to test {skill}"
    if values["who"] == PARTY:
        return f"The party tests {skill}"
    return f"{who} tests {skill}"


def _test_label(values: Values) -> str:
    if "ask" in values:
        return "Ask"
    if "real_dice" in values:
        return "Record"
    return "Roll"


def _why_no_test(house: House, tested: list[Character], skill: Skill, values: Values) -> str:
    if not tested:
        return "Nobody in the party can roll."
    if "ask" in values and "secret" in values:
        return "A player who is asked knows of the test. Leave out “ask” or “secret”."
    if "ask" in values and not tested[0].may_act:
        return f"{tested[0]} is {tested[0].why_cannot_act()}, and cannot be asked. Leave out “ask” to roll for them."
    if not 0 <= values.get("dv", 0) <= HIGHEST_DV:
        return f"A difficulty is a whole number from 0 to {HIGHEST_DV}."
    if len(values.get("purpose", "")) > LONGEST_PURPOSE:
        return f"Say what it is for in at most {LONGEST_PURPOSE} characters."
    if "real_dice" not in values:
        return ""
    if len(tested) > 1 or "ask" in values:
        return "Real dice are for one character rolling now. Leave out the total."
    return _why_impossible(tested[0].ability(skill, house).rank.pool, values["real_dice"])


def _why_impossible(pool: Pool, total: int) -> str:
    try:
        pool.throw(lambda sides: sides, total)  # With a total, no die is thrown.
    except RuleError as refusal:
        return refusal.message
    return ""


def _add_odds(
    house: House, preview: Preview, tested: list[Character], skill: Skill, task: Task, real_dice: int | None
) -> None:
    if len(tested) > 1:
        preview.details.append(_odds_of_each(house, tested, skill, task))
        return
    dv = _dv(task, tested[0], skill)
    ability = tested[0].ability(skill, house)
    if real_dice is None:
        preview.details.append(f"{ability} needs {dv}")
        preview.odds = ability.odds(dv)
    else:
        total = real_dice + ability.aptitude
        preview.details.append(
            f"Real dice {real_dice} +{ability.aptitude} = {total} against {dv}: {_outcome(total, dv)}"
        )


def _odds_of_each(house: House, tested: list[Character], skill: Skill, task: Task) -> str:
    dvs = {character: _dv(task, character, skill) for character in tested}
    odds = {character: percent(character.ability(skill, house).odds(dv)) for character, dv in dvs.items()}
    if len(set(dvs.values())) == 1:
        return f"Each needs {dvs[tested[0]]}: " + listed(f"{character} {odds[character]}" for character in tested)
    return listed(f"{character} needs {dvs[character]} ({odds[character]})" for character in tested)


def _dv(task: Task, character: Character, skill: Skill) -> int:
    return task.dv(character.bearer(skill)).value


def _outcome(total: int, dv: int) -> str:
    return "success" if total >= dv else "failure"


def _offer_ranks(house: House, preview: Preview, tested: list[Character], skill: Skill, values: Values) -> None:
    abilities = [character.ability(skill, house) for character in tested]
    preview.question = "How hard is it?"
    if "real_dice" in values:
        preview.details.append(f"Real dice {values['real_dice']} +{abilities[0].aptitude}")
    elif len(tested) == 1:
        preview.details.append(f"{abilities[0].rank.label}: {abilities[0]}")
    else:
        preview.details.append(listed(tested))
    for rank in house.ladder:
        dvs = [_dv(Task(rank), character, skill) for character in tested]
        if "real_dice" in values:
            note = _outcome(values["real_dice"] + abilities[0].aptitude, dvs[0])
        else:
            chances = [ability.odds(dv) for ability, dv in zip(abilities, dvs, strict=True)]
            note = " to ".join(dict.fromkeys([percent(min(chances)), percent(max(chances))]))
        preview.choices.append(_test_step(tested, values, rank, rank.label, note))


def _test_step(tested: list[Character], values: Values, rank: AnyRank, label: str, note: str = "") -> Step:
    how = "open"
    if "ask" in values:
        how = "call"
    elif "secret" in values:
        how = "secret"
    fields: list[tuple[str, object]] = [("who", character.pk) for character in tested]
    fields += [("skill", values["skill"]), ("rank", rank.label), ("how", how)]
    fields += [("set_dv", values.get("dv", "")), ("real_dice", values.get("real_dice", ""))]
    if "purpose" in values:
        fields.append(("purpose", values["purpose"]))
    return Step(label, "test", fields=fields, note=note)


def _tally_slots(known: Vocabulary) -> list[Slot]:
    return [Slot("verb", keyword("tally", "mark")), Slot("who", known.person), Slot("skill", known.skill)]


def _preview_tally(viewer: Viewer, values: Values) -> Preview:
    character = lookups.character(viewer, values["who"])
    skill = names.skills_by_id(viewer)[values["skill"]]
    track = character.track(skill)
    after = insight.settle(track.notches, track.tallies + 1, viewer.house)
    preview = Preview(f"{character} gains a tally in {skill}", "tally-4", character)
    if after.notches > track.notches:
        preview.details.append(f"A Flash of Insight: {counted(after.notches, 'notch', 'notches')}")
    elif after.tallies > track.tallies:
        preview.details.append(f"Tallies {track.tallies} → {after.tallies}")
    else:
        return preview.refused(f"{character}'s {skill} can hold no more tallies.")
    preview.step = Step("Mark", "tally", (character.pk,), [("skill", skill.pk)])
    return preview


def _dice_slots(known: Vocabulary) -> list[Slot]:
    return [
        Slot("roll", keyword("roll"), is_required=False),
        Slot("secret", vocabulary.secretly, is_required=False),
        Slot("dice", vocabulary.dice),
        Slot("real_dice", vocabulary.real_dice, is_required=False),
    ]


def _preview_dice(viewer: Viewer, values: Values) -> Preview:
    pool = values["dice"]
    preview = Preview(f"Roll {pool}", "dices", is_secret="secret" in values)
    fields: list[tuple[str, object]] = [("dice", str(pool))]
    if "secret" in values:
        fields.append(("secret", "on"))
    if "real_dice" in values:
        if refusal := _why_impossible(pool.dice_only, values["real_dice"]):
            return preview.refused(refusal)
        preview.details.append(f"Real dice {values['real_dice']}, for a total of {values['real_dice'] + pool.bonus}")
        fields.append(("real_dice", values["real_dice"]))
    else:
        preview.details.append(f"From {pool.lowest} to {pool.highest}")
    preview.step = Step(_test_label(values), "roll_dice", fields=fields)
    return preview


TEST = Command(
    "test",
    _test_slots,
    _preview_test,
    usage="A test takes one name or “party”, a skill, and a rank as its difficulty.",
    expects="a name, a skill or a difficulty",
)
TALLY = Command(
    "tally", _tally_slots, _preview_tally, usage="Type “tally”, a name and a skill.", expects="a name or a skill"
)
DICE = Command("dice", _dice_slots, _preview_dice, usage=HOW_TO_WRITE, expects="dice")

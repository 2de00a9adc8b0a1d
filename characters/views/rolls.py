"""Tests, tallies and notches."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import rolls, tallies
from characters.forms.people import TrackForm
from characters.forms.rolls import RollForm, SkillForm, TestForm
from characters.models import Call, Character, HeldTally
from characters.queries import lookups, sheets
from rulebook.errors import RuleError
from rulebook.ranks import Rank


@gm_page
def test_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    party = [] if "who" in request.GET else lookups.able_party(viewer)
    form = TestForm(viewer, asked(request, who=party, how="call" if party else "open", major=0, minor=0))
    chosen = form.so_far()
    who, skill = chosen.get("who", []), chosen.get("skill")
    abilities = [(character, character.ability(skill)) for character in who] if skill else []
    trained = [option for option in form.skills if len(who) == 1 and who[0].track(option).notches]
    first = trained or form.skills
    dvs = [(rank, form.dv(rank)) for rank in Rank]
    return page(
        request,
        viewer,
        "characters/test.html",
        form=form,
        who=who,
        skill=skill,
        how=chosen.get("how"),
        first=first,
        rest=[option for option in form.skills if option not in first],
        abilities=abilities,
        tasks=[(rank, dv, [(tested, ability.odds(dv.value)) for tested, ability in abilities]) for rank, dv in dvs],
    )


@gm_action
def test(request: HttpRequest, action: Action) -> None:
    form = valid(TestForm(action, request.POST))
    data = form.cleaned_data
    for character in data["who"]:
        if data["how"] == "call":
            terms = {name: data[name] for name in ("skill", "rank", "major", "minor", "set_dv")}
            rolls.call_for(action, Call(campaign=action.campaign, character=character, **terms))
        else:
            secret = data["how"] == "secret"
            rolls.make_test(action, character, data["skill"], form.dv(data["rank"]), data["real_dice"], secret)


def _call(action: Action, character: Character, pk: int) -> Call:
    call = character.calls.filter(pk=pk).first()
    if not call:
        raise RuleError("That test has already been answered or withdrawn.")
    return call


@member_action
def answer(request: HttpRequest, action: Action, pk: int, call: int) -> None:
    character = lookups.character(action, pk)
    called = _call(action, character, call)
    rolls.answer(action, called, character, valid(RollForm(action, request.POST)).cleaned_data["real_dice"])


@gm_action
def withdraw(request: HttpRequest, action: Action, pk: int, call: int) -> None:
    rolls.withdraw(action, _call(action, lookups.character(action, pk), call))


@member_page
def skill_panel(request: HttpRequest, viewer: Viewer, pk: int, skill: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    line = sheets.line(character, lookups.skill(viewer, skill), viewer.house)
    track = TrackForm(viewer, initial={"notches": line.ability.notches, "tallies": line.tallies, "labels": line.labels})
    odds = [(rank, line.ability.odds(rank.dv)) for rank in Rank]
    context = {"line": line, "odds": odds, "form": RollForm(viewer), "track": track}
    return page(request, viewer, "characters/skill.html", character=character, **context)


@member_action
def roll(request: HttpRequest, action: Action, pk: int, skill: int) -> None:
    character, rolled = lookups.character(action, pk), lookups.skill(action, skill)
    rolls.roll_unasked(action, character, rolled, valid(RollForm(action, request.POST)).cleaned_data["real_dice"])


@gm_action
def set_track(request: HttpRequest, action: Action, pk: int, skill: int) -> None:
    character, changed = lookups.character(action, pk), lookups.skill(action, skill)
    form = valid(TrackForm(action, request.POST))
    tallies.override(action, character, changed, **{name: form.cleaned_data[name] for name in form.changed_data})


@gm_page
def tally_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    skills = sheets.skills_of(character, SkillForm(viewer).skills, viewer.house)
    return page(request, viewer, "characters/tally.html", character=character, skills=skills)


@gm_action
def tally(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    tallies.mark(action, character, valid(SkillForm(action, request.POST)).cleaned_data["skill"], "from the GM")


def _held(character: Character, pk: int) -> HeldTally:
    held = HeldTally.objects.filter(character=character, pk=pk).first()
    if not held:
        raise RuleError("That tally has already been settled.")
    return held


@gm_action
def grant(request: HttpRequest, action: Action, pk: int, held: int) -> None:
    character = lookups.character(action, pk)
    rolls.grant(action, _held(character, held), character)


@gm_action
def dismiss(request: HttpRequest, action: Action, pk: int, held: int) -> None:
    rolls.dismiss(action, _held(lookups.character(action, pk), held))

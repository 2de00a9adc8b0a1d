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
from characters.forms.rolls import USUAL_STEPS, OwnRollForm, RollForm, SkillForm, TestForm, TestLinkForm
from characters.models import Call, Skill
from characters.queries import lookups, sheets
from characters.queries.purposes import Purpose


@gm_page
def test_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A link that names someone starts at an open roll. One that names nobody starts at asking the whole party."""
    party = []
    if not valid(TestLinkForm(viewer, request.GET)).cleaned_data["who"]:
        party = lookups.able_party(viewer)
    form = TestForm(viewer, asked(request, who=party, how="call" if party else "open", major=0, minor=0, **USUAL_STEPS))
    return page(request, viewer, "characters/test.html", form=form, ranks=list(viewer.house.ladder))


@gm_action
def test(request: HttpRequest, action: Action) -> None:
    form = valid(TestForm(action, request.POST))
    data = form.cleaned_data
    purpose = form.the_purpose()
    if form.is_a_call:
        terms = {name: data[name] for name in ("skill", "rank", "major", "minor", "set_dv")} | purpose.as_columns()
        for character in data["who"]:
            rolls.call_for(action, Call(campaign=action.campaign, character=character, **terms))
    else:
        task = form.task(data["rank"])
        rolls.make_tests(action, data["who"], data["skill"], task, data["real_dice"], data["how"] == "secret", purpose)


@member_action
def answer(request: HttpRequest, action: Action, pk: int, call: int) -> None:
    character = lookups.character(action, pk)
    called = lookups.call(character, call)
    rolls.answer(action, called, character, valid(RollForm(action, request.POST)).cleaned_data["real_dice"])


@gm_action
def withdraw(request: HttpRequest, action: Action, pk: int, call: int) -> None:
    rolls.withdraw(action, lookups.call(lookups.character(action, pk), call))


@member_page
def skill_panel(request: HttpRequest, viewer: Viewer, pk: int, skill: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    line = sheets.line(character, lookups.skill(viewer, skill), viewer.house)
    form = TrackForm(viewer, initial={"notches": line.ability.notches, "tallies": line.tallies, "labels": line.labels})
    called = character.calls.filter(skill=line.skill).first()
    context = {"character": character, "line": line, "called": called, "form": form, "ranks": list(viewer.house.ladder)}
    return page(request, viewer, "characters/skill.html", roll_form=OwnRollForm(viewer), **context)


@member_action
def roll(request: HttpRequest, action: Action, pk: int, skill: int) -> None:
    character = lookups.character(action, pk)
    rolled = lookups.skill(action, skill)
    data = valid(OwnRollForm(action, request.POST)).cleaned_data
    rolls.roll_skill(action, character, rolled, data["real_dice"], Purpose(data["purpose"]))


@gm_action
def set_track(request: HttpRequest, action: Action, pk: int, skill: int) -> None:
    character = lookups.character(action, pk)
    changed = lookups.skill(action, skill)
    form = valid(TrackForm(action, request.POST))
    tallies.override(action, character, changed, **{name: form.cleaned_data[name] for name in form.changed_data})


@gm_page
def tally_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    skills = sheets.skills_of(character, Skill.objects.filter(campaign=viewer.campaign), viewer.house)
    return page(request, viewer, "characters/tally.html", character=character, skills=skills)


@gm_action
def tally(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    tallies.mark(action, character, valid(SkillForm(action, request.POST)).cleaned_data["skill"], "from the GM")


@gm_action
def grant(request: HttpRequest, action: Action, pk: int, held: int) -> None:
    character = lookups.character(action, pk)
    rolls.grant(action, lookups.held_tally(character, held), character)


@gm_action
def dismiss(request: HttpRequest, action: Action, pk: int, held: int) -> None:
    rolls.dismiss(action, lookups.held_tally(lookups.character(action, pk), held))

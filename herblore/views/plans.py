"""The brewing bench, and long-term care."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.models import Skill
from characters.queries import lookups
from cities.models import Whereabouts
from herblore.actions import plans
from herblore.forms import BrewForm, CareForm
from herblore.queries import herbal, outlook
from rulebook import herblore
from rulebook.downtime import WEEK


@member_page
def bench(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    chemist = lookups.character(viewer, pk)
    form = BrewForm(viewer, asked(request, doses=2), chemist=chemist)
    form.suggest_block(request)
    form.suggest(request, "parts", [part.pk for part in form.bench.obvious()])
    data, at = form.so_far(), form.bench
    chosen, doses = data.get("parts", []), data.get("doses")
    shown = [part for part in at.parts if part.pk in at.free or part in chosen]
    context: dict[str, Any] = {
        "options": [
            (part, at.ounces(part), part in chosen, "" if part in chosen else at.why_not([*chosen, part]))
            for part in shown
        ],
        "obstacle": at.why_not(chosen),
    }
    if chosen and doses and not context["obstacle"]:
        part_doses, start = [part.dose for part in chosen], outlook.queue_of(outlook.recovery_of(viewer, chemist))[1]
        batch = herblore.batch(at.notches, part_doses, doses)
        context |= {
            "effects": list(herbal.shared_effects(chosen)),
            "effect": data.get("effect"),
            "batch": batch,
            "needs": [(part, part.dose * doses) for part in chosen],
            "shortfall": at.shortfall(chosen, doses),
            "first_spoils": herblore.spoils_on(start + herblore.batch(at.notches, part_doses, 1).days),
            "last_spoils": herblore.spoils_on(start + batch.days),
        }
    return page(request, viewer, "herblore/bench.html", chemist=chemist, form=form, doses=doses, **context)


@member_action
def brew(request: HttpRequest, action: Action, pk: int) -> None:
    form = valid(BrewForm(action, request.POST, chemist=lookups.character(action, pk)))
    plans.brew(action, form.bench, **form.cleaned_data)


@member_page
def care_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    chemist = lookups.character(viewer, pk)
    form = CareForm(viewer, asked(request), chemist=chemist)
    form.suggest_block(request)
    patients, block = form.so_far().get("patients", []), form.so_far().get("block")
    plans_so_far = outlook.recovery_of(viewer, chemist)
    queue, start = outlook.queue_of(plans_so_far)
    place = queue[-1].where if queue else plans_so_far.where
    if block and not place:
        place = Whereabouts(neighborhood=block.neighborhood)
    absent = outlook.out_of_reach(place, start, patients)
    conflicts = list(absent.values())
    present = [patient for patient in patients if patient not in absent]
    if block and place and not place.is_in_city_of(block):
        conflicts, present = [f"{block} is in {block.neighborhood.city}, and {chemist} will be at {place.place}."], []
    weeks, dates = outlook.courses_on(start, chemist, queue), []
    herbs_for = {patient: herbs for patient, (_, herbs) in zip(present, weeks, strict=False)}
    for recovery in outlook.recoveries(viewer, patients).values():
        outlook.queue_of(recovery, proposals=False)  # Which counts their own restful days.
        before = recovery.complete_on()
        if recovery.character in herbs_for:
            gain = herblore.care_days_sooner(herbs_for[recovery.character])
            recovery.add_care(range(start, start + WEEK), gain, bool(block and block.kind.restful))
        dates.append((recovery.character.name, before, recovery.complete_on()))
    context = {
        "dates": dates,
        "start": start,
        "conflicts": conflicts,
        "enough_for": len(weeks),
        "untended": len(present) - len(herbs_for),
    }
    most = chemist.notches_as(Skill.Role.CHEMIST)
    return page(request, viewer, "herblore/care.html", chemist=chemist, form=form, most=most, **context)


@member_action
def care(request: HttpRequest, action: Action, pk: int) -> None:
    chemist = lookups.character(action, pk)
    plans.care(action, chemist, **valid(CareForm(action, request.POST, chemist=chemist)).cleaned_data)

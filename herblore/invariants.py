"""What is always true of brews, doses and care."""

from collections.abc import Iterator

from django.db.models import Count

from campaigns.log.invariants import Breach, change_among, change_to, invariant
from campaigns.models import Campaign
from characters.models import Activity, Character
from herblore.models import Brew, Dose, Patient, Preparation
from rulebook import herblore


@invariant
def a_brew_has_its_herbs(campaign: Campaign) -> Iterator[Breach]:
    brewing = Activity.objects.filter(campaign=campaign, kind=Activity.Kind.BREW)
    for activity in brewing.filter(brew__parts=None).select_related("character"):
        yield Breach(f"{activity} would have no herbs in it", [change_among(Brew, activity_id=activity.pk)])


@invariant
def a_shelf_holds_only_potent_doses(campaign: Campaign) -> Iterator[Breach]:
    for batch in Preparation.objects.filter(campaign=campaign).select_related("owner"):
        if not (batch.doses and herblore.potent(batch.made_on, campaign.calendar.today)):
            causes = [change_to(batch), change_to(campaign.calendar, "today")]
            yield Breach(f"{batch.owner} would keep {batch.name} that is spoiled or used up", causes)


@invariant
def a_dose_acts_on_its_day(campaign: Campaign) -> Iterator[Breach]:
    overdue = Dose.objects.filter(campaign=campaign, acts_on__lte=campaign.calendar.today)
    for dose in overdue.select_related("drinker"):
        causes = [change_to(dose), change_to(campaign.calendar, "today")]
        yield Breach(f"{dose.drinker}'s dose of {dose.name} would be past its day, and not have acted", causes)


@invariant
def a_patient_has_one_chemist_at_a_time(campaign: Campaign) -> Iterator[Breach]:
    tended = Patient.objects.filter(campaign=campaign, herbs__gt=0).order_by().values("character")
    twice = tended.annotate(weeks=Count("pk")).filter(weeks__gt=1).values("character")
    for character in Character.objects.filter(pk__in=twice):
        causes = [change_among(Patient, character_id=character.pk)]
        yield Breach(f"{character} would be in the care of two chemists at once", causes)

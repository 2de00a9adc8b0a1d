"""What is always true of downtime: of plans, and of service."""

from collections.abc import Iterator

from django.db.models import Count, F, Q

from campaigns.log.invariants import Breach, change_among, change_to, invariant
from campaigns.models import Campaign
from characters.models import Activity, AppliedCondition, Character, Retainer

Status = Character.Status


@invariant
def plans_begin_once_a_character_has_joined(campaign: Campaign) -> Iterator[Breach]:
    early = Activity.objects.filter(campaign=campaign, character__status__in=[Status.DRAFT, Status.APPLICANT])
    for activity in early.select_related("character"):
        character = activity.character
        causes = [change_to(activity), change_to(character, "status")]
        yield Breach(f"{character} would plan “{activity.label}” while {character.why_cannot_act()}", causes)


@invariant
def a_plan_ends_with_its_last_day(campaign: Campaign) -> Iterator[Breach]:
    for activity in Activity.objects.filter(campaign=campaign, done__gte=F("days")).select_related("character"):
        yield Breach(f"{activity} would have had all its days, and not end", [change_to(activity, "days", "done")])


@invariant
def one_skill_is_trained_at_a_time(campaign: Campaign) -> Iterator[Breach]:
    under_way = Q(activities__kind=Activity.Kind.TRAIN, activities__done__gt=0)
    everyone = Character.objects.filter(campaign=campaign).alias(begun=Count("activities", filter=under_way))
    for character in everyone.filter(begun__gt=1):
        causes = [change_among(Activity, character_id=character.pk, kind=Activity.Kind.TRAIN.value)]
        yield Breach(f"{character} would be training two skills at once", causes)


@invariant
def an_applicant_applies_to_someone_and_has_no_payday(campaign: Campaign) -> Iterator[Breach]:
    applies = Q(service__isnull=False, service__payday=None)
    is_applicant = Q(status=Status.APPLICANT)
    for character in Character.objects.filter(applies | is_applicant, campaign=campaign).select_related("service"):
        has_applied = hasattr(character, "service") and character.service.payday is None
        if has_applied != (character.status == Status.APPLICANT):
            causes = [change_to(character, "status"), change_among(Retainer, character_id=character.pk)]
            yield Breach(f"{character} would be neither hired nor applying", causes)


@invariant
def a_payday_lies_ahead(campaign: Campaign) -> Iterator[Breach]:
    overdue = Retainer.objects.filter(campaign=campaign, payday__lte=campaign.calendar.today)
    for retainer in overdue.select_related("character", "employer"):
        causes = [change_to(retainer, "payday"), change_to(campaign.calendar, "today")]
        yield Breach(f"{retainer} would have a payday that has gone by", causes)


@invariant
def a_condition_ends_on_its_day(campaign: Campaign) -> Iterator[Breach]:
    overdue = AppliedCondition.objects.filter(campaign=campaign, ends_on__lte=campaign.calendar.today)
    for applied in overdue.select_related("character", "condition"):
        causes = [change_to(applied, "ends_on"), change_to(campaign.calendar, "today")]
        yield Breach(f"{applied.character} would be {applied.condition} after it ran out", causes)

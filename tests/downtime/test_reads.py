"""The dashboard caches the forecast and the agenda. The watch on cached functions fails on a table left unnamed."""

from campaigns.live.caching import cached
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from downtime.queries import agenda, forecast
from rulebook.downtime import YEAR
from tests.support import busy


def viewer_of(someone):
    campaign = Campaign.objects.select_related("calendar", "rules").get(pk=someone.cast.campaign.pk)
    return Viewer(campaign, someone.member)


def assert_reads_only_what_is_named(someone):
    viewer = viewer_of(someone)
    followed = agenda.followed(viewer)

    @cached(forecast.READS)
    def schedules(viewer):
        return [schedule.now for schedule in forecast.schedules(viewer, followed)]

    @cached(agenda.READS)
    def falling_due(viewer):
        return agenda.agenda(viewer, forecast.schedules(viewer, followed), viewer.today, viewer.today + YEAR)

    assert schedules(viewer)
    assert falling_due(viewer)


def test_in_the_busy_demo(demo):
    busy.fill(demo)
    assert_reads_only_what_is_named(demo.gm)
    assert_reads_only_what_is_named(demo.other)


def test_with_care_that_waits_for_a_brew(cast, ansel):
    cast.gm.do("care", ansel, patients=[cast.mercedes])
    assert_reads_only_what_is_named(cast.gm)


def test_the_payroll_is_read_once_and_nothing_is_read_for_nobody(demo, django_assert_num_queries):
    viewer = viewer_of(demo.gm)
    with django_assert_num_queries(0):
        assert forecast.schedules(viewer, []) == []
    followed = agenda.followed(viewer)
    with django_assert_num_queries(10):
        agenda.agenda(viewer, forecast.schedules(viewer, followed), viewer.today, viewer.today + YEAR)

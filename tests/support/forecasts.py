"""Comparing the dates that pages promise with those that come."""

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from downtime.queries.agenda import agenda, followed
from downtime.queries.forecast import schedules
from tests.support.passing import pass_days


def assert_comes_on(cast, day, has_come):
    pass_days(cast, day - cast.today - 1, "waive")
    assert not has_come()
    pass_days(cast, 1, "waive")
    assert has_come()


def promised(cast, words, someone=None):
    viewer = Viewer(Campaign.objects.get(pk=cast.campaign.pk), (someone or cast.gm).member)
    dues = agenda(viewer, schedules(viewer, followed(viewer), proposals=False), cast.today, cast.today + 360)
    return [due.day for due in dues if words in due.text]

from campaigns.live.caching import cached
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from cities.queries import card_tables
from tests.support import busy


def test_a_shown_table_reads_only_what_it_names(demo):
    """The watch on every cached function fails on any other table."""
    busy.fill(demo)
    shown = cached(card_tables.READS)(card_tables.shown)
    for someone in (demo.gm, demo.other):
        [table] = shown(Viewer(Campaign.objects.get(pk=demo.campaign.pk), someone.member))
        assert table.hands

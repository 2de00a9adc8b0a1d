import pytest

from combat.queries.loading import FreshRows


@pytest.fixture(autouse=True)
def _stats_are_never_stale(monkeypatch):
    """Fails an action that changes a fighter's character and forgets `FightState.take_account_of`."""
    remembered = FreshRows.stats

    def checked(rows, fighter):
        stats = remembered(rows, fighter)
        assert stats == rows.work_out_stats(fighter.pk)
        return stats

    monkeypatch.setattr(FreshRows, "stats", checked)

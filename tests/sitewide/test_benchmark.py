from benchmarks import building


def test_the_benchmark_builds_a_campaign_with_ten_clashes(db, monkeypatch):
    for name, value in {"NPCS": 12, "EVENTS": 40, "UNDO_DEPTH": 5}.items():
        monkeypatch.setattr(building, name, value)
    assert len(building._campaign("Small", 1)["clashes"]) == 10

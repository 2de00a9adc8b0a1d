"""Runs every case of every file in cases/. To settle a dispute, add the case to its file."""

import json
from pathlib import Path

import pytest

from rulebook.errors import RuleError
from rulebook.tests import adapters

CASES = [
    pytest.param(path.stem, case, id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.json"))
    for number, case in enumerate(json.loads(path.read_text(encoding="utf-8")), 1)
]
TOLERANCES = {"duel": 0.03}
"""For cases that give an exact chance, which a seeded simulation must come near."""


@pytest.mark.parametrize(("rule", "case"), CASES)
def test_case(rule, case):
    adapter = getattr(adapters, rule)
    if case["expect"] == "refused":
        with pytest.raises(RuleError, match=r"\w"):
            adapter(**case["given"])
    elif rule in TOLERANCES:
        assert adapter(**case["given"]) == pytest.approx(case["expect"], abs=TOLERANCES[rule])
    else:
        assert adapter(**case["given"]) == case["expect"]

"""A new kind of roll cannot leave conditions out unnoticed."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]

ROLLS_SPENT_ELSEWHERE = {"combat/actions/clashes.py"}
"""A player's dice are thrown ahead there, and settled in `blows`."""


@cache
def calls_by_module():
    """The product's modules, each with the calls in it."""
    packages = [folder for folder in ROOT.iterdir() if (folder / "__init__.py").exists()]
    paths = [path.relative_to(ROOT) for package in packages for path in package.rglob("*.py")]
    return {
        path.as_posix(): [node for node in ast.walk(ast.parse((ROOT / path).read_text())) if isinstance(node, ast.Call)]
        for path in paths
        if "tests" not in path.parts
    }


def modules_that_call(*names):
    return {
        module for module, calls in calls_by_module().items() if any(ast.unparse(call.func) in names for call in calls)
    }


def rolls_a_skill(call):
    """As `ability.roll(action.house, action.die)` and `contest.settle(action.house, action.die)` do."""
    is_a_roll = isinstance(call.func, ast.Attribute) and call.func.attr in ("roll", "settle")
    return is_a_roll and any(ast.unparse(argument).endswith("action.house") for argument in call.args[:1])


def test_whatever_works_out_a_dv_or_a_contest_asks_for_conditions():
    assert modules_that_call("difficulty", "skill_tests.difficulty") <= modules_that_call("conditions.modifiers")
    assert modules_that_call("Contest", "melee.Contest") == {"rulebook/melee.py"}


def test_whatever_rolls_a_skill_spends_the_next_roll():
    rolling = {module for module, calls in calls_by_module().items() if any(map(rolls_a_skill, calls))}
    assert rolling - ROLLS_SPENT_ELSEWHERE == modules_that_call("spending.after_roll")

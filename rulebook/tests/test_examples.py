"""The examples in the rulebook's docstrings are true."""

import doctest
import importlib
import pkgutil

import rulebook


def test_documented_examples():
    names = [module.name for module in pkgutil.iter_modules(rulebook.__path__) if not module.ispkg]
    results = [doctest.testmod(importlib.import_module(f"rulebook.{name}")) for name in names]
    assert sum(result.attempted for result in results) > 5
    assert sum(result.failed for result in results) == 0

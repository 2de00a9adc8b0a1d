"""Which tests each of CI's two passes runs. The second, on PostgreSQL, leaves out what would only repeat the first."""

from fnmatch import fnmatch

from tests.support.depth import PASS

EVERY_CASE = [
    "campaigns/test_acting_once.py",
    "campaigns/test_alphabet.py",
    "campaigns/test_months.py",
    "campaigns/test_saving_again.py",
    "*undo*",
    "*rewind*",
    "*invariants.py",
    "screens/test_regions.py",
    "screens/test_search.py",
    "sitewide/test_pickers.py",
    "sitewide/test_wrong_input.py",
    "prodigy_site/*",
    "transfer/*",
]
"""Files about triggers, locks, constraints, ordering, search and imports. In any other, a test's first case will do."""
IN_A_BROWSER = ["test_live.py", "test_lost_replies.py", "test_keeping.py", "test_previews.py", "test_playthrough.py"]
"""They lean on a server's commits and streams. The others use pages that tests without a browser read on both."""


def pytest_collection_modifyitems(config, items):
    if not PASS:
        return
    kept = {"first": _in_the_first, "second": _in_the_second}[PASS](items)
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


def _in_the_first(items):
    return [item for item in items if not item.get_closest_marker("second_pass_only")]


def _in_the_second(items):
    kept, functions = [], set()
    for item in items:
        is_another_case = (item.path, item.originalname) in functions
        if item.get_closest_marker("second_pass_only") or _is_worth_repeating(item, is_another_case):
            kept.append(item)
            functions.add((item.path, item.originalname))
    return kept


def _is_worth_repeating(item, is_another_case):
    uses_the_database = "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db")
    if not uses_the_database or item.get_closest_marker("first_pass_only"):
        return False
    if "browser" in item.fixturenames:
        return item.path.name in IN_A_BROWSER
    return not is_another_case or any(fnmatch(item.location[0], f"tests/{pattern}") for pattern in EVERY_CASE)

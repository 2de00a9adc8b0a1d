"""Gives each test process a data folder of its own. pytest loads this before Django reads its settings."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="prodigy-test-", ignore_cleanup_errors=True)
os.environ["PRODIGY_DATA_DIR"] = _folder.name


def pytest_unconfigure():
    _folder.cleanup()

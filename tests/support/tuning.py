"""Spares every test some of Python's own costs. pytest loads this before the project."""

import gc
import os
import sys

# Many containers turn bytecode off. Then each server and command that a test starts would compile the whole project.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    # As the server does. Otherwise each full collection walks every module, and there are many of them.
    gc.freeze()
    gc.set_threshold(20_000)

"""Spares every test some of Python's own costs. pytest loads this before the project."""

import gc
import os
import sys
from functools import partial

import pytest

# Many containers turn bytecode off. Then each server and command that a test starts would compile the whole project.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    # As the server does. Otherwise each full collection walks every module, and there are many of them.
    gc.freeze()
    gc.set_threshold(20_000)


def _call_in_a_large_frame(function):
    """Python keeps frames in blocks of 16 kB, and asks the system for a block each time a call crosses the end of one.

    A request does that some 150 times, which is a tenth of its cost. A frame of just over 1 MB gets a block of 2 MB,
    and the frames below it share the rest.
    """
    return function()


_call_in_a_large_frame.__code__ = _call_in_a_large_frame.__code__.replace(co_stacksize=140_000)


@pytest.fixture(autouse=True)
def _room_for_frames(request, monkeypatch):
    monkeypatch.setattr(request.node, "runtest", partial(_call_in_a_large_frame, request.node.runtest))

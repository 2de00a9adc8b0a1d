"""Keeps what a function returns for a viewer, until an action changes something that the function reads."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.core.cache import cache

from campaigns.live import tokens
from campaigns.live.tokens import Reads, Stamp
from campaigns.viewer import Viewer

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_locks_lock = threading.Lock()


class Cached(Generic[Arguments, Result]):
    """A function of a viewer and of plain values, such as ids. See `cached`."""

    def __init__(
        self, function: Callable[Concatenate[Viewer, Arguments], Result], name: str, reads: Reads, shared: bool
    ) -> None:
        self.function, self.name, self.reads, self.shared = function, name, reads, shared
        self._cover = tokens.cover_of(reads)

    def __call__(self, viewer: Viewer, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if not viewer.may_cache:
            return self.work_out(viewer, *args, **kwargs)
        key = self._key(viewer, args, kwargs)
        if key not in viewer.loaded:
            viewer.loaded[key] = self._load(key, viewer, *args, **kwargs)
        found: Result = viewer.loaded[key]
        return found

    def _load(self, key: str, viewer: Viewer, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """The tokens are kept beside the result and not in its key, so a new result takes the old one's place.

        The result is pickled by itself, so that a stale one is never unpickled.
        """
        now = self._cover.stamp(viewer.campaign, self._character_ids(args))
        with _lock_for(key):  # Six phones ask at the same moment. One does the work, and the others wait for it.
            kept: tuple[Stamp, bytes] | None = cache.get(key)
            if not kept or not tokens.still_holds(kept[0], now):
                result = self.work_out(viewer, *args, **kwargs)
                cache.set(key, (now, pickle.dumps(result)))
                return result
        found: Result = pickle.loads(kept[1])
        return found

    def work_out(self, viewer: Viewer, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self.function(viewer, *args, **kwargs)

    def _key(self, viewer: Viewer, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        who = None if self.shared else (viewer.member.pk, viewer.read_only)
        call = repr((self.name, viewer.campaign.pk, who, args, kwargs))
        return hashlib.blake2b(call.encode(), digest_size=16).hexdigest()

    def _character_ids(self, args: tuple[Any, ...]) -> tuple[int, ...]:
        if not self.reads.are_of_given_characters:
            return ()
        if isinstance(args[0], tuple):
            return args[0]
        return (args[0],)


def cached(
    reads: Reads, *, shared: bool = False
) -> Callable[[Callable[Concatenate[Viewer, Arguments], Result]], Cached[Arguments, Result]]:
    """Decorate a function that reads only `reads`. The tests record its queries, and fail if it reads more.

    If it reads `own_rows`, its first argument after the viewer is that character's id, or a tuple of ids.
    A `shared` result serves every viewer of the campaign, so it must not depend on who is looking.
    Each request gets its own copy of the result. Inside an action nothing is cached.
    """

    def decorate(function: Callable[Concatenate[Viewer, Arguments], Result]) -> Cached[Arguments, Result]:
        return Cached(function, f"{function.__module__}.{function.__name__}", reads, shared)

    return decorate


def _lock_for(key: str) -> threading.Lock:
    with _locks_lock:
        return _locks.setdefault(key, threading.Lock())

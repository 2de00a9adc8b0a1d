"""Which file a link means, by Obsidian's rules."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

NOTE = ".md"


def comparable(path: str) -> str:
    """Obsidian ignores case, and so do most disks."""
    return unicodedata.normalize("NFC", path).casefold()


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTE)


class PathIndex:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, dict[str, str]] = defaultdict(dict)
        for path in sorted(paths, key=lambda path: (path.count("/"), path)):
            self._by_name[comparable(posixpath.basename(path))].setdefault(comparable(path), path)

    def find(self, target: str, source: str) -> str | None:
        """`target` is as the note at `source` wrote it: a name or a path, with or without `.md`."""
        wanted = comparable(target.strip())
        folder = comparable(posixpath.dirname(source))
        return self._best(wanted + NOTE, folder) or self._best(wanted, folder)

    def _best(self, wanted: str, folder: str) -> str | None:
        """A whole path, from the top or from the note. Or else the end of one: near the note, or nearest the top."""
        namesakes = self._by_name.get(posixpath.basename(wanted))
        if not namesakes:
            return None
        for whole in (wanted.lstrip("/"), posixpath.normpath(posixpath.join(folder, wanted))):
            if whole in namesakes:
                return namesakes[whole]
        ending_so = [path for path in namesakes if path.endswith(f"/{wanted}")] or list(namesakes)
        near = [path for path in ending_so if path.startswith(f"{folder}/")]
        return namesakes[(near or ending_so)[0]]

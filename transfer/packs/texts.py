"""The links, pictures and secret passages in texts, as those leave one campaign and enter another."""

import re
from collections.abc import Callable
from functools import cache

from campaigns.models import Picture
from campaigns.text import passages
from campaigns.text.alphabet import fold
from campaigns.text.prose import public_part
from campaigns.viewer import Viewer
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED, every_name
from journal.queries.name_lookup import last_part
from journal.queries.publicity import public_filter
from journal.queries.reader import UNKNOWN
from journal.text import embeds, links
from journal.text.links import Link
from transfer.packs.rows import Ref, Rows

_LINK_OR_EMBED = re.compile(rf"(!?){links.LINK.pattern}")
_SECRET_MARK = re.compile(r"^(?:ad )?(?:secret|private|hidden|gm|dm) ")


def rewritten(text: str, replacement: Callable[[Link], Link | str]) -> str:
    """A link that becomes plain words also loses the `!` that embedded it."""

    def replaced(found: re.Match[str]) -> str:
        new = replacement(links.parse_stored(found[2]))
        if isinstance(new, Link):
            return found[1] + new.stored
        return new

    return _LINK_OR_EMBED.sub(replaced, text)


def pictures_in(text: str, rows: Rows) -> list[Ref]:
    return [Ref(Picture, pk) for pk in sorted(embeds.ids_in(text)) if Ref(Picture, pk) in rows]


def public_words(text: str) -> str:
    return _words(public_part(text))


def secrets_to_keep(mine: str, theirs: str) -> str | None:
    """The secret passages that only my text has, to follow theirs. None if that would let players read one."""
    in_theirs = {_words(secret) for secret in _secrets(theirs)}
    only_mine = [secret for secret in _secrets(mine) if _words(secret) not in in_theirs]
    if _says_openly(theirs, only_mine):
        return None
    kept = "".join(f"\n\n{secret}" for secret in only_mine)
    if public_words(theirs + kept) != public_words(theirs):  # Front matter, for one, is secret only at the top.
        return None
    return kept


def for_a_copy(mine: str, theirs: str) -> str:
    """Their text, as one secret passage if it says openly what one of mine says."""
    if not _says_openly(theirs, _secrets(mine)):
        return theirs
    fenced = f":::secret\n{theirs}\n:::"
    if public_words(fenced):  # A stray fence in it ends the passage early.
        return f"%% {passages.escaped(theirs)} %%"
    return fenced


def _says_openly(text: str, secrets: list[str]) -> bool:
    said = f" {public_words(text)} "
    secret_words = (_SECRET_MARK.sub("", _words(secret)) for secret in secrets)
    return any(words and f" {words} " in said for words in secret_words)


def notes_to_keep(mine: str, theirs: str) -> str:
    """The paragraphs of the GM's notes that only mine have, to follow theirs."""
    in_theirs = {_words(paragraph) for paragraph in theirs.split("\n\n")}
    only_mine = [paragraph for paragraph in mine.split("\n\n") if paragraph and _words(paragraph) not in in_theirs]
    return "".join(f"\n\n{paragraph}" for paragraph in only_mine)


def _words(text: str) -> str:
    """Without links, marks or case, so the same in any campaign."""
    return " ".join(re.findall(r"\w+", fold(links.LINK.sub(" ", text).replace(UNKNOWN, " "))))


def _secrets(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in passages.find(text)]


class CampaignLinks:
    """What the links in one campaign's texts mean."""

    def __init__(self, viewer: Viewer) -> None:
        self.names = every_name(viewer)
        self._campaign = viewer.campaign
        self._public_ids = cache(self._load_public_ids)

    def _load_public_ids(self, kind: str) -> set[int]:
        public = LINKED[kind].objects.filter(public_filter(LINKED[kind]), campaign=self._campaign)
        return set(public.order_by().values_list("pk", flat=True))

    def target(self, link: Link) -> NamedThing | None:
        """Of namesakes, one that the players know."""
        if link.key:
            return self.names.get(link.key)
        namesakes, _ = self.names.meant_by(link)
        namesakes.sort(key=self.names.precedence)
        return next(iter([thing for thing in namesakes if self.is_public(thing)] or namesakes), None)

    def is_public(self, thing: NamedThing) -> bool:
        return thing.kind in LINKED and thing.pk in self._public_ids(thing.kind)

    def leaving(self, text: str, new_keys: dict[str, str], with_secrets: bool) -> str:
        """`new_keys` are those of the rows that leave with it. A link to anything else goes by name."""

        def moved(link: Link) -> Link | str:
            if embeds.is_picture(link):
                return _picture(link, new_keys, with_secrets)
            thing = self.target(link)
            if not with_secrets:
                link = link._replace(heading="")  # It may stand in a secret passage.
            if not thing:
                return _leading_nowhere(link, with_secrets)
            link = thing.link(link.heading, link.label)._replace(was_public=False)
            if thing.key in new_keys:
                return link._replace(key=new_keys[thing.key])
            if self.is_public(thing):
                return link._replace(key="")
            return _hidden(link, with_secrets)

        return rewritten(text, moved)

    def arriving(self, text: str, arrived: dict[str, Link]) -> str:
        """`arrived` has a link to what each of the pack's rows became, by its key in the pack."""

        def moved(link: Link) -> Link | str:
            if not link.key:
                return link
            if new := arrived.get(link.key):
                return new._replace(heading=link.heading, label=link.label)
            if embeds.is_picture(link):
                return ""
            if namesake := self.target(link._replace(key="")):
                return namesake.link(link.heading, link.label)._replace(was_public=False)
            return link._replace(key=links.GONE)

        return rewritten(text, moved)

    def comparable(self, text: str, mine: Rows) -> str:
        """With a name in each link, whether it is tied or not, and a digest for each picture."""

        def named(link: Link) -> str:
            picture = mine.by_link_key.get(link.key)
            if picture and picture.model is Picture:
                return f"[[{mine[picture]['digest']}{link.label}]]"
            name = (self.target(link) or link).name
            return f"[[{links.folded_name(name)}{link.heading}{link.label}]]"

        return " ".join(links.replaced(text, named).split())


def _picture(link: Link, new_keys: dict[str, str], with_secrets: bool) -> Link | str:
    if link.key not in new_keys:
        return ""
    if not with_secrets:
        link = link._replace(name="")
    return link._replace(key=new_keys[link.key])


def _leading_nowhere(link: Link, with_secrets: bool) -> Link | str:
    """Players read such a link's name only as `Reader` lets them."""
    if link.key:
        if link.was_public:
            return link._replace(key="")
        return _hidden(link, with_secrets)
    if with_secrets:
        return link
    if link.is_to_a_file:
        return ""
    if link.label_text:
        return link.label_text
    return link._replace(name=last_part(link.name) or link.name)


def _hidden(link: Link, with_secrets: bool) -> Link | str:
    """With secrets, only the GM will read its name. Without, it becomes what players read in its place."""
    if with_secrets:
        return link._replace(key=links.GONE)
    if link.label_text and links.folded_name(link.name) not in links.folded_name(link.label_text):
        return link.label_text
    return UNKNOWN

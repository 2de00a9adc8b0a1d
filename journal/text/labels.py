"""What a page is filed under: its folder, the aliases and tags of its front matter, and the #tags among its words."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

import yaml

from campaigns.text.alphabet import UNSTORABLE
from campaigns.text.passages import FRONT_MATTER
from journal.text.links import LINK

MOST_LABELS = 100
"""Of aliases, and of tags, on one page."""
LONGEST_LABEL = 120
LONGEST_PROPERTY = 4000
MOST_BRACKETS = 20
"""In a property. The parser takes seconds over a few thousand."""

_TAG = re.compile(r"(?<!\S)#([^\s\x00-\x2c.:-@\[-^`{-\xbf\u2000-\u200c\u200e-\u206f\u3000-\u3003]++)")
_CODE = re.compile(r"^[ \t>]*+(```|~~~).*?(?:^[ \t>]*+\1|\Z)|`[^`\n]*+`", re.MULTILINE | re.DOTALL)


def labels_of(text: str, public_text: str) -> dict[str, str]:
    """The page's columns. Front matter is secret, so players get no aliases, and only the tags that they can read."""
    front_matter = _front_matter(text)
    # To YAML, the # that many people put before a tag would begin a comment.
    tags = _property(re.sub(r"#(?=\w)", "", front_matter), "tag|tags")
    as_typed = " ".join(f"#{word}" for value in tags for word in value.replace(",", " ").split())
    return {
        "aliases": "\n".join(aliases_of(text)),
        "tags": _tag_column(f"{as_typed}\n{text[len(front_matter) :]}"),
        "public_tags": _tag_column(public_text),
    }


def aliases_of(text: str) -> list[str]:
    return _first_few(_property(_front_matter(text), "alias|aliases"))


def listed_tags(column: str) -> list[str]:
    return [tag.removeprefix("#") for tag in column.split()]


def tag_spelling(tag: str) -> str:
    """Case does not count in a tag."""
    return unicodedata.normalize("NFC", tag[:LONGEST_LABEL]).lower().strip("/")


def tidy_folder(typed: str) -> str:
    """`/Places\\ Harbour/` is `Places/Harbour`."""
    parts = [" ".join(part.split()) for part in re.split(r"[/\\]", unicodedata.normalize("NFC", typed))]
    return "/".join(part for part in parts if part.strip("."))


def _front_matter(text: str) -> str:
    if found := FRONT_MATTER.match(text):
        return found[0]
    return ""


def _property(front_matter: str, names: str) -> list[str]:
    """One property's values. It is parsed alone, so that a slip in another one does not lose it."""
    found = re.search(rf"^(?:{names})[ \t]*+:(.*+(?>(?:\n(?:[ \t].*+|- .*+|$))*))", front_matter, re.MULTILINE | re.I)
    if not found:
        return []
    source = LINK.sub("", found[1][:LONGEST_PROPERTY]).replace("\t", " ")
    if source.count("[") + source.count("{") > MOST_BRACKETS:
        return []
    values = []
    is_a_list = False
    with suppress(yaml.YAMLError, ValueError, OverflowError):  # The last two come of an escape such as "\UFFFFFFFF".
        for event in yaml.parse(source, yaml.SafeLoader):  # Events keep a name like No or 007 as it was typed.
            if isinstance(event, yaml.SequenceStartEvent):
                is_a_list = True
            elif isinstance(event, yaml.ScalarEvent) and (is_a_list or event.style):
                values.append(event.value)
            elif isinstance(event, yaml.ScalarEvent):
                values += event.value.split(",")
    tidy = [" ".join(UNSTORABLE.sub("", value).split()) for value in values]
    return [value for value in tidy if value not in ("", "null", "~")]


def _tag_column(text: str) -> str:
    """Each tag stands between a # and a space, so that a query can look for a whole one."""
    if "#" not in text:
        return ""
    typed = dict.fromkeys(_TAG.findall(LINK.sub("link", _CODE.sub("code", text))))
    tags = _first_few(tag_spelling(tag) for tag in typed if not tag.isdigit())
    return "".join(f"#{tag} " for tag in tags)


def _first_few(labels: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(label[:LONGEST_LABEL] for label in labels if label))[:MOST_LABELS]

"""Brings a page that was stored under the first markup to today's, which has more ways to write a secret."""

import re
from collections.abc import Iterator
from typing import Any

from campaigns.text import passages
from campaigns.text.passages import Span
from journal.text import keeping_secrets, links

_OLD_OPENING = re.compile(r"(?<!:)::++\s*+secret", re.IGNORECASE)


def upgrade_pages(tables: dict[str, list[dict[str, Any]]]) -> None:
    """In a version 1 campaign file."""
    gms = {member["id"] for member in tables["campaigns.member"] if member["is_gm"]}
    gm_events = {event["id"] for event in tables["campaigns.event"] if event["actor"] in gms}
    gm_lines = {line["id"] for line in tables["campaigns.line"] if line["event"] in gm_events}
    subjects = [subject for subject in tables["campaigns.subject"] if subject["model"] == "play.page"]
    saved_by_a_gm = {subject["row_id"] for subject in subjects if subject["line"] in gm_lines}
    for page in tables["play.page"]:
        if isinstance(page["text"], str):
            is_all_by_players = page["author"] not in gms and page["id"] not in saved_by_a_gm
            page["text"] = upgraded(page["text"], is_all_by_players)


def upgraded(text: str, is_all_by_players: bool) -> str:
    """Only the GM writes secrets. So where no GM has ever saved the page, its `%%` and `<!--` stay text."""
    text = links.in_double_brackets(text)
    if is_all_by_players:
        text = passages.escaped(links.as_a_players(text))
        text = keeping_secrets.with_open_front_matter(text)
    if _keeps_old_secrets(text):
        return text
    return _with_clear_fences(text)


def _old_secret_lines(text: str) -> Iterator[Span]:
    """Any line with `::secret` opened a passage, and only a line of three colons closed one."""
    depth = 0
    start = 0
    for line in text.split("\n"):
        if _OLD_OPENING.search(line):
            depth += 1
        if depth:
            yield Span(start, start + len(line))
            if line.strip() == ":::":
                depth -= 1
        start += len(line) + 1


def _keeps_old_secrets(text: str) -> bool:
    hidden = passages.blanked(text, passages.find(text))
    return not any(hidden[start:end].strip("\0 \t") for start, end in _old_secret_lines(text))


def _with_clear_fences(text: str) -> str:
    """Each line that opened a passage still does, and no other line closes one."""
    parts = []
    done = 0
    for start, end in _old_secret_lines(text):
        line = text[start:end]
        if _OLD_OPENING.search(line) and not line.startswith(":::secret"):
            line = f":::secret {line}"
        elif passages.CLOSING_FENCE.fullmatch(line) and line.strip() != ":::":
            line = line.replace(":", r"\:", 1)
        parts += [text[done:start], line]
        done = end
    return "".join(parts) + text[done:]

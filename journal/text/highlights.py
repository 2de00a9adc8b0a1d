"""Obsidian's `==highlight==`, for which the parser has no plugin."""

import re
from collections.abc import Iterator

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_MARK = re.compile(r"(?<!=)(==)(?!=)")


def highlights(state: StateCore) -> None:
    for token in state.tokens:
        if token.children and "==" in token.content:
            token.children = list(_cut_at_marks(token.children))
            _pair_marks(token.children)


def _cut_at_marks(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.type == "text":
            yield from (Token("text", "", 0, content=part) for part in _MARK.split(token.content) if part)
        else:
            yield token


def _pair_marks(tokens: list[Token]) -> None:
    """A pair hugs its words, and lies within one emphasis or link."""
    openers: list[int | None] = [None]  # For each depth, the place of the mark that awaits its pair.
    for place, token in enumerate(tokens):
        if token.nesting == 1:
            openers.append(None)
        elif token.nesting == -1:
            openers.pop()
        elif token.type == "text" and token.content == "==":
            opener = openers[-1]
            if opener is not None and not tokens[place - 1].content.endswith(" "):
                tokens[opener] = Token("mark_open", "mark", 1)
                tokens[place] = Token("mark_close", "mark", -1)
                openers[-1] = None
            elif place + 1 < len(tokens) and not tokens[place + 1].content.startswith(" "):
                openers[-1] = place
